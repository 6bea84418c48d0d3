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
  'entries',
  'sets',
  'space',
  'levels',
  'pages',
  'usage',
  'costs',
  'speed',
  'maps',
  'regions',
  'heap',
  'blocks',
  'buddy',
  'slabs',
  'reach',
  'gaps',
  'upkeep',
  'colours',
  'rmap',
  'textbook',
  'lists',
  'refaults',
  'watermarks',
  'cgroups',
  'oom',
  'commit',
  'frames',
  'locks',
  'cpus',
  'race',
  'stacks',
  'source',
] as const;
export type View = (typeof VIEWS)[number];

export const PACES = ['step', 'line', 'sample', 'part'] as const;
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

/** Some lines of a challenge's scenario. */
export interface Block {
  readonly text: string;
  /** Where its text starts in the file. */
  readonly line: number;
  /** Without this, the student cannot change it. */
  readonly edit?: {
    /** Each line must start with the words of one of these, where `*` is any word. */
    readonly allow: readonly string[];
    readonly lines: number;
    readonly solution: string;
    readonly solutionLine: number;
  };
}

export interface Goal {
  readonly text: Prose;
  readonly query: string;
  readonly line: number;
}

export interface Challenge {
  /** Its first line in the file, and its last. */
  readonly line: number;
  readonly end: number;
  readonly views: readonly View[];
  readonly pace: Pace;
  /** The block, from 1, at which the picture starts. */
  readonly from: number;
  /** If the student writes only a schedule: the setting that makes its goals impossible. */
  readonly safeguard?: string | undefined;
  readonly prose: Prose;
  readonly goals: readonly Goal[];
  readonly blocks: readonly Block[];
  readonly hints: readonly Prose[];
  /** Shown once it is solved, or with the solution. */
  readonly explanation: Prose;
}

/** What a student does at one sitting. A file has one, and another for each sequel. */
export interface Episode {
  /** A sequel's own. The first has one only if it comes with mmscope: the name of its file. */
  readonly id?: string | undefined;
  /** Its parts lie between this line and the next episode's. */
  readonly line: number;
  readonly title: string;
  /** The question that it answers. */
  readonly question?: string | undefined;
  readonly summary: string;
  /** What the reader will be able to do. */
  readonly aims: readonly string[];
  /** The ids of the lessons to read first. */
  readonly needs: readonly string[];
  /** The chapters of textbooks that it goes with. */
  readonly reading: readonly string[];
  readonly minutes?: number | undefined;
  /** The kernels that it describes. */
  readonly era?: string | undefined;
  readonly introduction: Prose;
  readonly afterwords: readonly { readonly title: string; readonly prose: Prose }[];
  readonly challenge?: Challenge | undefined;
}

export interface Lesson extends Episode {
  readonly order: number;
  /** The group of lessons that it belongs to. */
  readonly unit?: string | undefined;
  /** Settings for a second machine, shown beside the first. */
  readonly compare?: Readonly<Record<string, string>> | undefined;
  /** Which of the two is on the left, if not the main one. */
  readonly left?: 'main' | 'compare' | undefined;
  /** What to call the left machine and the right. */
  readonly sides?: readonly [string, string] | undefined;
  /** Those of its sequels too, which carry on the same run. */
  readonly parts: readonly Part[];
  readonly sequels: readonly Episode[];
  /** All the parts' scenario blocks, each line where it stands in the file. */
  readonly scenario: string;
}

export const episodesOf = (lesson: Lesson): Episode[] => [lesson, ...lesson.sequels];

/** The one that a line of the file belongs to. */
export const episodeAt = (lesson: Lesson, line: number): Episode =>
  lesson.sequels.findLast((it) => it.line <= line) ?? lesson;

export const partsOf = (lesson: Lesson, episode: Episode): Part[] =>
  lesson.parts.filter(({ line }) => episodeAt(lesson, line) === episode);

/** A lesson opens with its header's dashes, which no scenario can. */
export const looksLikeLesson = (text: string): boolean => /^\s*---\s/.test(text);
