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

/** Where the interpreter starts a command's work. */
export function commandLine(verb: Verb): Pick<CallRecord, 'file' | 'line'> | undefined {
  return ['core/scenario/calls.c', 'core/scenario/commands.c']
    .map((file) => ({ file, line: lineWith(file, `case VERB_${verb.toUpperCase()}:`) }))
    .find(({ line }) => line > 0);
}
