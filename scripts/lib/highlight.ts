// Colours the core's C as the app is built, so that the page needs no parser.
import { parser } from '@lezer/cpp';
import { classHighlighter, type Highlighter, highlightCode } from '@lezer/highlight';
import { COLOURS, type SourceLine } from '../../web/views/source/pieces.ts';

/** Only what theme.css colours. The rest runs together as plain text, which is quicker to lay out. */
const colours: Highlighter = {
  style(tags) {
    const classes = classHighlighter.style(tags)?.split(' ');
    return COLOURS.find((it) => classes?.includes(`tok-${it}`)) ?? null;
  },
};

export function highlight(source: string): SourceLine[] {
  const lines: SourceLine[number][][] = [[]];
  highlightCode(
    source,
    parser.parse(source),
    colours,
    (text, colour) =>
      lines.at(-1)?.push(colour ? [(COLOURS as readonly string[]).indexOf(colour), text] : text),
    () => lines.push([]),
  );
  return lines;
}
