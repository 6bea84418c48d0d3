// A benchmark, once read. docs/benchmark-files.md describes the file.
import type { CounterName } from '../../wasm/index.ts';
import type { View } from '../lesson/index.ts';
import type { Overrides } from '../scenario/index.ts';
import type { Formula } from './formula.ts';

export const SIZES = ['quick', 'published'] as const;
export type Size = (typeof SIZES)[number];

/** Where a parameter's value comes from: the source, a search for its result, or a guess. */
export const BASES = ['published', 'fitted', 'assumed'] as const;
export type Basis = (typeof BASES)[number];

/** Where a figure comes from: the source, the core's counters, or its table of costs. */
export type Kind = 'published' | 'counted' | 'modelled';

export const KIND_MEANINGS: Readonly<Record<Kind, string>> = {
  published: 'Given by the source: measured on real hardware, or estimated by its author',
  counted: 'Counted by the simulator as it ran',
  modelled: 'Uses simulated time, which comes from a table of costs',
};

export const BASIS_MEANINGS: Readonly<Record<Basis, string>> = {
  published: 'The source gives this value',
  fitted:
    'The source gives no value. This one was chosen to match its figures from before the change',
  assumed: 'The source gives no value. This one is a guess',
};

export type Values = Readonly<Record<string, number>>;
export type Pair = readonly [x: number, y: number];
export type Range = readonly [from: number, to: number];

export interface Design {
  readonly id: string;
  readonly label: string;
  readonly settings: Overrides;
}

export interface Parameter {
  readonly id: string;
  readonly label: string;
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  readonly basis: Basis;
  readonly about: string;
}

export interface Row {
  readonly id: string;
  readonly label: string;
  readonly unit: string;
  readonly value: Formula;
  /** How many significant digits a small figure gets, if not the usual three. */
  readonly digits?: number | undefined;
  /** Parameters and settings that this row's runs have, whatever the reader chose. */
  readonly at: Overrides;
  /** If given, the figure is how far along this sweep `value` stays 0. */
  readonly lastZero: Sweep | undefined;
  /** If given, the figure is from this sweep's first run past the limit. */
  readonly atLimit: Sweep | undefined;
  /** By design. */
  readonly published: Values;
  /** By design, where the source gives no single figure. */
  readonly ranges: Readonly<Record<string, Range>>;
  /** Whether the fitted parameters were chosen to match its published figure for the first design. */
  readonly fit: boolean;
  /** True of any run. */
  readonly about: string;
  /** True only of the published size with no parameter changed. */
  readonly note: string;
}

export interface Table {
  readonly id: string;
  readonly title: string;
  readonly about: string;
  /** Adds a column: one design's figure over another's. */
  readonly ratio: { readonly of: string; readonly to: string } | undefined;
  readonly rows: readonly Row[];
}

export interface Axis {
  readonly label: string;
  readonly unit: string;
  readonly scale: 'linear' | 'log';
}

export interface Sweep {
  readonly parameter: string;
  readonly values: Readonly<Record<Size, readonly number[]>>;
  /** For all its runs, over the designs' own. */
  readonly settings: Overrides;
  /** A design is past its limit once this is below 0. It then makes only one more run. */
  readonly limit: Formula | undefined;
}

/** A published figure, drawn on a chart: a point, or with only x or y a line across it. */
export interface Landmark {
  readonly label: string;
  /** Whose colour it takes. */
  readonly design?: string | undefined;
  readonly x?: number | undefined;
  readonly y?: number | Range | undefined;
}

export interface Chart {
  readonly id: string;
  readonly title: string;
  readonly about: string;
  readonly x: Axis & { readonly value: Formula };
  readonly y: Axis;
  /** With a sweep, a point is a whole run. Without, it is one of a run's unnamed samples. */
  readonly sweep: Sweep | undefined;
  readonly designs: readonly string[];
  /** Each is drawn once for each design. The label is empty if there is only one. */
  readonly lines: readonly { readonly label: string; readonly value: Formula }[];
  /** What the source claims, drawn among the lines. They use only numbers and parameters. */
  readonly guides: readonly { readonly label: string; readonly value: Formula }[];
  /** Whether the lines are parts of a whole, drawn one on top of another. */
  readonly stack: boolean;
  /** A stretch of the x axis to shade, worked out from one design's run. */
  readonly band:
    | {
        readonly label: string;
        readonly design: string;
        readonly from: Formula;
        readonly to: Formula;
      }
    | undefined;
  /** By design. */
  readonly published: Readonly<Record<string, readonly Pair[]>>;
  readonly marks: readonly Landmark[];
  /** A point's moment starts where the first of these that moves does so. */
  readonly watch: readonly CounterName[];
  /** What to show of that moment, if not the benchmark's own views. */
  readonly views?: readonly View[] | undefined;
}

export type Verdict = 'agrees' | 'direction' | 'differs';

/** What is compared with the source: the share that changed, before ÷ after, or after alone. */
export const MEASURES = ['change', 'ratio', 'figure'] as const;

/** Text, or one of a row's simulated figures, or something worked out from the finding's own. */
export type AnswerPart =
  | string
  | { readonly table: string; readonly row: string; readonly design: string }
  | { readonly word: 'before' | 'after' | 'ratio' | 'low' | 'high' }
  | { readonly less: string; readonly more: string };

/** What a benchmark asks, and how a run answers it. */
export interface Finding {
  readonly question: string;
  readonly answer: readonly AnswerPart[];
  /** What the source found. */
  readonly claim: string;
  readonly why: Readonly<Partial<Record<Verdict, string>>>;
  readonly chart: string;
  readonly table: string;
  readonly row: string;
  /** Designs. */
  readonly before: string;
  readonly after: string;
  readonly measure: (typeof MEASURES)[number];
  /** Where the source has an argument and no figure: which way it says that the row moves. */
  readonly expects?: 'lower' | 'higher' | undefined;
  /** Our figure is all that the chart's line covers, since it sweeps an unknown. */
  readonly range: boolean;
}

export interface Profile {
  readonly id: string;
  readonly title: string;
  readonly about: string;
  /** The samples that it lies between. With no `from`, it starts at the boot. */
  readonly from?: string | undefined;
  readonly to: string;
  /** The function to follow from design to design. */
  readonly highlight?: string | undefined;
  /** How many functions are shown one by one. */
  readonly top: number;
}

/** What a list of benchmarks shows of each. */
export interface Card {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly order: number;
  /** The lesson that explains it. */
  readonly lesson?: string | undefined;
}

export interface Benchmark extends Card {
  readonly story: string;
  readonly finding?: Finding | undefined;
  /** How its unknowns were set. */
  readonly method: readonly string[];
  readonly source: { readonly title: string; readonly url?: string | undefined };
  readonly scenario: string;
  /** Its file's name, for messages. */
  readonly scenarioFile: string;
  /** What to show on stepping into a moment. */
  readonly views: readonly View[];
  readonly designs: readonly Design[];
  /** Those that the reader may change. */
  readonly parameters: readonly Parameter[];
  /** Each has a value for the parameters above, and for any others that it sets. */
  readonly sizes: Readonly<Record<Size, { readonly about: string; readonly parameters: Values }>>;
  readonly profiles: readonly Profile[];
  readonly charts: readonly Chart[];
  readonly tables: readonly Table[];
}
