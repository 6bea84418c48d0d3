// What a host page may rely on. The build copies this file to dist/mmscope.d.ts.

export interface StepDetail {
  /** Such as `5:page_fault`. It keeps its meaning in later releases, which `step` does not. */
  readonly position: string;
  /** From 0 to `lastStep`, among the steps that this figure shows. */
  readonly step: number;
  readonly lastStep: number;
  readonly sentence: string;
}

export interface ErrorDetail {
  readonly message: string;
}

/** Where a student stands in homework. Each question counts the same, by its first answer. */
export interface ScoreDetail {
  /** `right / count`, from 0 to 1. */
  readonly score: number;
  readonly right: number;
  readonly answered: number;
  readonly count: number;
  /** The saved answers. As JSON, they are a file for `mmscope mark`. */
  readonly state: object;
}

/** Methods that move the player do nothing until the figure is ready. */
export interface MmScopeElement extends HTMLElement {
  /** The player's place; nothing until the figure is ready. */
  readonly position: string | undefined;
  /** Starts the figure even if it is out of sight. Settles when it is ready, or has failed. */
  start(): Promise<void>;
  next(): void;
  previous(): void;
  seek(position: string): void;
  play(): void;
  pause(): void;
  /** Replaces the homework's answers with an earlier `state`, or its JSON. Throws if that is not this homework's. */
  loadAnswers(state: unknown): void;
}

/** What embed.html posts to the page around it. */
export type FrameMessage =
  | { readonly type: 'mmscope:height'; readonly height: number }
  | ({ readonly type: 'mmscope:step' } & StepDetail)
  | ({ readonly type: 'mmscope:error' } & ErrorDetail)
  | ({ readonly type: 'mmscope:score' } & ScoreDetail)
  | {
      readonly type: 'mmscope:key';
      readonly key: string;
      readonly keyCode: number;
      readonly shiftKey: boolean;
    };

declare global {
  interface HTMLElementTagNameMap {
    'mm-scope': MmScopeElement;
  }

  /** These bubble. */
  interface GlobalEventHandlersEventMap {
    'mmscope-ready': CustomEvent<StepDetail>;
    'mmscope-step': CustomEvent<StepDetail>;
    'mmscope-error': CustomEvent<ErrorDetail>;
    'mmscope-score': CustomEvent<ScoreDetail>;
  }
}
