// The core's own source, as scripts/lib/highlight.ts coloured it.
import type { SourceLine } from './pieces.ts';

const FILES = import.meta.glob<SourceLine[]>(
  ['../../../core/**/*.c', '!../../../core/{check,inspect,trace,lib}/*'],
  { query: '?highlighted', import: 'default', eager: true },
);

/** `path` is as the compiler saw it: `core/mm/cow.c`. */
export const sourceLines = (path: string): SourceLine[] => FILES[`../../../${path}`] ?? [];
