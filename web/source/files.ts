// The core's own source, cut into coloured pieces.
import { parser } from '@lezer/cpp';
import { classHighlighter, highlightCode } from '@lezer/highlight';

export type SourceLine = readonly { readonly text: string; readonly classes: string }[];

const FILES = import.meta.glob<string>(
  ['../../core/**/*.c', '!../../core/{check,inspect,trace}/*'],
  {
    query: '?raw',
    import: 'default',
    eager: true,
  },
);
const highlighted = new Map<string, SourceLine[]>();

function highlight(source: string): SourceLine[] {
  const lines: SourceLine[number][][] = [[]];
  highlightCode(
    source,
    parser.parse(source),
    classHighlighter,
    (text, classes) => lines.at(-1)?.push({ text, classes }),
    () => lines.push([]),
  );
  return lines;
}

/** `path` is as the compiler saw it: `core/mm/cow.c`. */
export function sourceLines(path: string): SourceLine[] {
  const lines = highlighted.get(path) ?? highlight(FILES[`../../${path}`] ?? '');
  highlighted.set(path, lines);
  return lines;
}
