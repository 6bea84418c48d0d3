// Reads any of the kinds of file.
import { compile, Simulator } from '../scenario/index.ts';
import { fail, normaliseLines, number } from '../text/index.ts';
import { kindOf, MAX_BYTES, TOO_LONG, whyUnknown } from './kinds.ts';
import { importMaps } from './maps.ts';
import { readMeminfo } from './meminfo.ts';
import { Notes } from './notes.ts';
import { type OomReport, readOomReports } from './oom.ts';
import type { Ram } from './ram.ts';
import { importStrace, type STRANGERS } from './strace.ts';

const MAX_LINES = 1_000_000;
/** What is read of each line. A path has at most 4,096 bytes, and strace may write each as four. */
const MAX_COLUMNS = 20_000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: this is how a terminal colours dmesg.
const COLOUR = /\x1b\[[\d;]*m/g;

export interface Options {
  /** What the pids are whose birth a log of strace does not show. */
  readonly strangers?: (typeof STRANGERS)[number] | undefined;
}

export type Imported = { readonly notes: Notes } & (
  | {
      readonly kind: 'strace' | 'maps';
      readonly scenario: string;
      readonly remarks: readonly string[];
    }
  | { readonly kind: 'meminfo'; readonly ram: Ram }
  | { readonly kind: 'oom'; readonly reports: readonly OomReport[] }
);

/** A long line keeps its two ends, which have a call's name and its result. */
const shortened = (line: string): string =>
  line.length > MAX_COLUMNS ? line.slice(0, MAX_COLUMNS) + line.slice(-200) : line;

export async function importText(source: string, { strangers }: Options = {}): Promise<Imported> {
  if (source.length > MAX_BYTES) fail(undefined, TOO_LONG);
  const text = normaliseLines(source).replace(COLOUR, '').replaceAll('\u00a0', ' ');
  const lines = text.split('\n', MAX_LINES + 2).map(shortened);
  if (lines.length > MAX_LINES + 1)
    fail(undefined, `a file to import is limited to ${number(MAX_LINES)} lines`);
  const [kind, notes] = [kindOf(text), new Notes()];
  if (kind === 'strace') return { kind, notes, ...importStrace(lines, notes, strangers) };
  if (kind === 'maps') return { kind, notes, ...importMaps(lines, notes) };
  if (kind === 'meminfo') return { kind, notes, ram: readMeminfo(lines, notes) };
  if (kind === 'oom') {
    const { machine } = await Simulator.start(compile(''));
    return { kind, notes, reports: readOomReports(lines, notes, machine) };
  }
  return fail(undefined, whyUnknown(text));
}
