// A lesson, once read. docs/lessons.md describes the file.
import type { RootContent } from 'mdast';

/** What a figure can show, in the order that it is stacked. web/views/index.ts gives each its picture. */
export const VIEWS = [
  'memory',
  'tlb',
  'tables',
  'owners',
  'anon_vmas',
  'walk',
  'maps',
  'gaps',
  'upkeep',
  'colours',
  'rmap',
  'textbook',
  'lists',
  'watermarks',
  'frames',
  'locks',
  'cpus',
  'source',
] as const;
export type View = (typeof VIEWS)[number];

export const PACES = ['step', 'line', 'part'] as const;
export type Pace = (typeof PACES)[number];

/** Markdown that has been checked to hold nothing but text. */
export type Prose = readonly RootContent[];

export interface Question {
  readonly prompt: Prose;
  readonly options: readonly {
    readonly text: Prose;
    readonly correct: boolean;
    readonly feedback: Prose;
  }[];
}

export interface Part {
  readonly title: string;
  /** The line of its heading. Its scenario lines lie between this and the next part's. */
  readonly line: number;
  readonly views: readonly View[];
  readonly pace: Pace;
  readonly prose: Prose;
  readonly question?: Question;
  /** Shown once the part's steps are done. */
  readonly recap?: Prose;
}

export interface Lesson {
  readonly title: string;
  readonly summary: string;
  readonly order: number;
  /** The group of lessons that it belongs to. */
  readonly unit: string | undefined;
  /** What the reader will be able to do. */
  readonly aims: readonly string[];
  /** The ids of the lessons to read first. */
  readonly needs: readonly string[];
  readonly minutes: number | undefined;
  /** The kernels that it describes. */
  readonly era: string | undefined;
  /** Settings for a second machine, shown beside the first. */
  readonly compare: Readonly<Record<string, string>> | undefined;
  /** Which of the two is on the left, if not the main one. */
  readonly left: 'main' | 'compare' | undefined;
  /** What to call the left machine and the right. */
  readonly sides: readonly [string, string] | undefined;
  readonly introduction: Prose;
  readonly parts: readonly Part[];
  /** All the parts' scenario blocks, each line where it stands in the file. */
  readonly scenario: string;
}

/** A lesson opens with its header's dashes, which no scenario can. */
export const looksLikeLesson = (text: string): boolean => /^\s*---\s/.test(text);
