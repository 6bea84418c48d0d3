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
  'core/scenario/commands.c': ' use_page(',
};

/** Where the interpreter starts a command's work: the first statement under its `case`. */
export function commandLine(verb: Verb): Pick<CallRecord, 'file' | 'line'> | undefined {
  for (const [file, dispatcher] of Object.entries(DISPATCHERS)) {
    const label = lineWith(file, `case VERB_${verb.toUpperCase()}:`, lineWith(file, dispatcher));
    if (label === 0) continue;
    const isWork = (it: SourceLine, at: number): boolean =>
      at >= label - 1 && textOf(it).includes('(');
    return { file, line: sourceOf(file).lines.findIndex(isWork) + 1 };
  }
  return undefined;
}
