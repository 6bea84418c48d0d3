// What a reader may say about a trace, and how they are asked when it could mean two things.
import { fail, InputError, oneOf, quote, startOfLine } from '../text/index.ts';
import { PAGE } from './characters.ts';

export const TRACE_FORMATS = ['lackey', 'course', 'dinero', 'pin', 'pages', 'addresses'] as const;
export type TraceFormat = (typeof TRACE_FORMATS)[number];

export const FORMAT_NAMES: Readonly<Record<TraceFormat, string>> = {
  lackey: "Valgrind lackey's output",
  course: 'addresses with R or W, or with l or s',
  dinero: "Dinero's input",
  pin: "the output of Pin's pinatrace",
  pages: 'page numbers',
  addresses: 'bare addresses',
};

export const TRACE_OPTIONS = [
  'format',
  'column',
  'process-column',
  'skip',
  'base',
  'page-size',
] as const;
export type TraceOption = (typeof TRACE_OPTIONS)[number];

/** As they were typed. An empty one counts as absent. */
export type TypedOptions = { readonly [Name in TraceOption]?: string | undefined };

/** How a message names an option, with or without a value: as a flag, or as a control. */
export type Spelling = (option: TraceOption, value?: string | number) => string;

const asFlag: Spelling = (option, value) => `--${option}${value === undefined ? '' : ` ${value}`}`;

export interface TraceOptions {
  readonly format: TraceFormat | undefined;
  /** Each is a name in the header, or a number from 1. */
  readonly column: string | undefined;
  readonly processColumn: string | undefined;
  readonly skip: number | undefined;
  readonly base: 10 | 16 | undefined;
  readonly pageSize: number | undefined;
  readonly spell: Spelling;
}

/** The trace could be read in several ways, and these options choose between them. */
export class Ambiguity extends InputError {
  readonly options: readonly TraceOption[];

  constructor(line: number, message: string, options: readonly TraceOption[]) {
    super([{ message, place: startOfLine(line) }]);
    this.options = options;
  }
}

const MAX_SKIP = 100_000_000;
const MAX_PAGE_SIZE = 2 ** 30;

/** A number, and the bytes in its unit if it has one. */
function readSize(text: string): [number, number | undefined] {
  const [, digits, unit] = /^(\d+) ?(B|[KMG](?:i?B)?)?$/i.exec(text.trim()) ?? [];
  return [Number(digits), unit ? 1024 ** 'BKMG'.indexOf(unit.charAt(0).toUpperCase()) : undefined];
}

function parsePageSize(text: string): number {
  const [number, unit = 1] = readSize(text);
  if (number * unit >= 1 && number * unit <= MAX_PAGE_SIZE) return number * unit;
  return fail(
    undefined,
    `expected a size from 1 byte to 1G, such as 256 or 4K, not ${quote(text)}`,
  );
}

function parseSkip(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_SKIP) return Number(text);
  return fail(undefined, `expected a number of lines, not ${quote(text)}`);
}

/** A number of frames, or the size of the memory that they make up. */
export function parseFrames(text: string, pageSize = PAGE): number {
  const [number, unit = pageSize] = readSize(text);
  const frames = (number * unit) / pageSize;
  if (Number.isInteger(frames) && frames >= 1 && frames <= 2 ** 31) return frames;
  return fail(
    undefined,
    `expected from 1 to 2147483648 frames, or the size of so many whole pages, not ${quote(text)}`,
  );
}

export function parseTraceOptions(typed: TypedOptions, spell = asFlag): TraceOptions {
  function read<T>(name: TraceOption, parse: (text: string) => T): T | undefined {
    const text = typed[name]?.trim();
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return fail(undefined, `${spell(name)}: ${error.message}`);
    }
  }
  return {
    format: read('format', (text) => oneOf(text, TRACE_FORMATS)),
    column: read('column', String),
    processColumn: read('process-column', String),
    skip: read('skip', parseSkip),
    base: read('base', (text) => (oneOf(text, ['10', '16']) === '10' ? 10 : 16)),
    pageSize: read('page-size', parsePageSize),
    spell,
  };
}
