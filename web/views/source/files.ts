// The core's own source, as scripts/lib/highlight.ts coloured it.
import type { CallRecord, Verb } from '../../../wasm/index.ts';
import type { SourceFile, SourceLine } from './pieces.ts';

const FILES = import.meta.glob<SourceFile>(
  ['../../../core/**/*.c', '!../../../core/{check,inspect,trace,lib}/*'],
  { query: '?highlighted', import: 'default', eager: true },
);

/** `path` is as the compiler saw it: `core/mm/cow.c`. */
export const sourceOf = (path: string): SourceFile =>
  FILES[`../../../${path}`] ?? { lines: [], work: {} };

const textOf = (line: SourceLine): string =>
  line.map((it) => (typeof it === 'string' ? it : it[1])).join('');

function lineWith(file: string, words: string, after = 0): number {
  return (
    sourceOf(file).lines.findIndex((line, at) => at >= after && textOf(line).includes(words)) + 1
  );
}

/** The line that does a call's work: where it calls the next, or else what its tracepoint reports. */
export function workingLine({ file, line }: CallRecord, next: CallRecord | undefined): number {
  const { lines, work } = sourceOf(file);
  const calling = next ? lineWith(file, `${next.function}(`, line) : 0;
  const end = lines.findIndex((it, at) => at >= line && textOf(it) === '}');
  return calling > 0 && calling <= end ? calling : (work[line] ?? line);
}

/** The interpreter's functions that hand a command to the kernel. */
const DISPATCHERS = {
  'core/scenario/processes.c': ' process_command(',
  'core/scenario/calls.c': ' do_call(',
  'core/scenario/commands.c': ' run_in_kernel(',
};

/** Where the interpreter starts a command's work: the first statement under its `case`. */
export function commandLine(verb: Verb): Pick<CallRecord, 'file' | 'line'> | undefined {
  const step = 'core/scenario/step.c';
  if (['read', 'write', 'touch', 'fetch'].includes(verb))
    return { file: step, line: lineWith(step, 'try_access(') };
  for (const [file, dispatcher] of Object.entries(DISPATCHERS)) {
    const label = lineWith(file, `case VERB_${verb.toUpperCase()}:`, lineWith(file, dispatcher));
    if (label === 0) continue;
    const isWork = (it: SourceLine, at: number): boolean =>
      at >= label - 1 && textOf(it).includes('(');
    return { file, line: sourceOf(file).lines.findIndex(isWork) + 1 };
  }
  return undefined;
}

export interface ShownLine {
  readonly pieces: SourceLine;
  readonly number: number;
  readonly lit: boolean;
  readonly watching: boolean;
}

const indentOf = (line: SourceLine): number => textOf(line).search(/\S/);

/** A call's working line, and that many lines of code on each side, moved left as far as they go. */
export function excerptAt(call: CallRecord, around: number): ShownLine[] {
  const { lines, work } = sourceOf(call.file);
  const lit = workingLine(call, undefined);
  const code = lines
    .map((pieces, at) => ({
      pieces,
      number: at + 1,
      lit: at + 1 === lit,
      watching: at + 1 in work,
    }))
    .filter((it) => indentOf(it.pieces) >= 0);
  const middle = code.findIndex((it) => it.lit);
  const shown = code.slice(Math.max(0, middle - around), middle + around + 1);
  const indent = Math.min(...shown.map((it) => indentOf(it.pieces)));
  return shown.map(({ pieces: [first = '', ...rest], ...line }) => ({
    ...line,
    pieces: [typeof first === 'string' ? first.slice(indent) : first, ...rest],
  }));
}
