// The page's side of the worker. If the core traps or the worker dies, the worker is replaced.

import type { Settings } from '../../lib/scenario/index.ts';
import type { Problem } from '../../lib/text/index.ts';
import type { Outline } from '../../lib/timeline/index.ts';
import { type Connection, connect } from './connection.ts';
import { explain } from './failure.ts';
import type { Lens, Picture } from './picture.ts';
import type { LoadRequest } from './session.ts';

/** A scenario that has been traced, whose steps can be looked at. */
export interface Run {
  readonly text: string;
  readonly settings: Settings;
  readonly outline: Outline;
  /** The run that is shown beside this one. They share one outline. */
  readonly twin?: Run;
  /** Steps in rising order. Nothing comes back once the run has been replaced. */
  pictures(steps: readonly number[], lens: Lens): Promise<Picture[]>;
}

export type EngineStatus =
  /** On the way to a moment, `steps` are the operations so far. */
  | { readonly kind: 'running'; readonly steps: number }
  | { readonly kind: 'ready' | 'cancelled' }
  | { readonly kind: 'invalid'; readonly problems: readonly Problem[] }
  | { readonly kind: 'crashed'; readonly reason: string };

export interface EngineState {
  readonly status: EngineStatus;
  /** The last run that loaded, which may be of an older text. */
  readonly run?: Run | undefined;
}

export const STARTING: EngineState = { status: { kind: 'running', steps: 0 } };

export class Engine {
  readonly #onChange: (state: EngineState) => void;
  #state = STARTING;
  #connection = connect();
  #loads = 0;

  constructor(onChange: (state: EngineState) => void) {
    this.#onChange = onChange;
  }

  async load(request: LoadRequest): Promise<void> {
    const { text } = request;
    const load = ++this.#loads;
    const progress = (steps: number): void => {
      if (load === this.#loads) this.#update({ status: { kind: 'running', steps } });
    };
    progress(0);
    const connection = this.#connection;
    const loaded = await this.#ask((session) => session.load(request, progress));
    if (loaded?.kind === 'ready') {
      const pictures: Run['pictures'] = async (steps, lens) => {
        // A new worker may have given this run's id to another.
        if (connection !== this.#connection) return [];
        return (await this.#ask((session) => session.pictures(loaded.id, steps, lens))) ?? [];
      };
      this.#update({ run: { text, settings: loaded.settings, outline: loaded.outline, pictures } });
    }
    if (!loaded || load !== this.#loads) return;
    this.#loads++; // progress comes by another channel, and may arrive late
    this.#update({ status: loaded.kind === 'ready' ? { kind: 'ready' } : loaded });
  }

  cancel(): void {
    void this.#ask(async (session) => session.cancel());
  }

  dispose(): void {
    this.#loads++;
    this.#connection.then(
      (session) => session.close(),
      () => {},
    );
  }

  #update(change: Partial<EngineState>): void {
    this.#state = { ...this.#state, ...change };
    this.#onChange(this.#state);
  }

  async #ask<T>(question: (session: Connection) => Promise<T>): Promise<T | undefined> {
    const connection = this.#connection;
    try {
      return await question(await connection);
    } catch (error) {
      // All the questions that were waiting fail together.
      if (connection === this.#connection) this.#replaceWorker(error);
      return undefined;
    }
  }

  #replaceWorker(error: unknown): void {
    this.dispose();
    this.#connection = connect();
    const problems = explain(error);
    const reason = error instanceof Error ? error.message : String(error);
    this.#update({
      status: problems ? { kind: 'invalid', problems } : { kind: 'crashed', reason },
    });
  }
}
