// A question as HTML, with a blank wherever a platform is to take an answer.
import { type Block, partsOf, type Question, type Rule } from '../exercise/index.ts';
import { escapeHtml } from '../link/index.ts';
import { printable } from '../text/index.ts';
import type { Still } from './bank.ts';

export interface Blank {
  readonly rule: Rule;
  readonly answer: string;
}

/**
 * Moodle finds blanks by { and files by @@, Canvas by [ and $, and both find formulas by $$ and \.
 * An entity would not hide these for long: Canvas decodes it on import, and Moodle's editor on saving.
 */
const text = (words: string): string =>
  escapeHtml(printable(words)).replace(/[{[@$\\]/g, '<span>$&</span>');

const prose = (words: string): string =>
  words
    .split('`')
    .map((piece, at) => (at % 2 ? `<code>${text(piece)}</code>` : text(piece)))
    .join('');

const CELL = 'style="padding: 2px 8px; text-align: left"';

function table(head: readonly string[] | undefined, rows: readonly (readonly string[])[]): string {
  const heads = head
    ? `<tr>${head.map((it) => `<th scope="col" ${CELL}>${it}</th>`).join('')}</tr>`
    : '';
  const body = rows.map(
    ([first, ...rest]) =>
      `<tr><th scope="row" ${CELL}>${first}</th>${rest.map((it) => `<td ${CELL}>${it}</td>`).join('')}</tr>`,
  );
  return `<table>${heads}${body.join('')}</table>`;
}

function block(it: Block): string {
  if ('paragraph' in it) return `<p>${prose(it.paragraph)}</p>`;
  if ('head' in it)
    return table(
      it.head.map(text),
      it.rows.map((row) => row.map(text)),
    );
  const lines = 'history' in it ? it.history : it.lines.map((line, at) => `${at + 1}  ${line}`);
  return `<pre>${lines.map(text).join('\n')}</pre>`;
}

export function image(still: Still | undefined, source: string, alt: string): string {
  if (!still) return '';
  return `<p><img src="${source}" alt="${alt}" width="${still.width}" height="${still.height}" style="max-width: 100%; height: auto"></p>`;
}

export const QUESTION_ALT = 'The machine that the question describes';

export function blanksOf({ form, answer }: Question): Blank[] {
  if (!form.grid) return [{ rule: form.rule(answer), answer }];
  const parts = partsOf(answer);
  return form.grid.cells.map((cell, at) => ({
    rule: cell.rule(parts[at] ?? ''),
    answer: parts[at] ?? '',
  }));
}

/** `cells` are HTML, one for each blank. */
function answerArea({ form: { grid } }: Question, cells: readonly string[]): string {
  if (!grid) return cells[0] ? `<p>${cells[0]}</p>` : '';
  const width = grid.columns?.length ?? 1;
  const rows = grid.rows.map((row, at) => [
    text(row),
    ...cells.slice(at * width, (at + 1) * width),
  ]);
  return table(grid.columns && ['Reference', ...grid.columns.map(text)], rows);
}

export function questionHtml(
  question: Question,
  picture: string,
  cells: readonly string[],
): string {
  const { facts, ask, form } = question;
  const chosen = blanksOf(question).every(({ rule }) => 'choices' in rule);
  return [
    ...facts.map(block),
    picture,
    `<p><strong>${prose(ask)}</strong> ${chosen ? '' : text(form.hint)}</p>`,
    answerArea(question, cells),
  ].join('\n');
}

export function feedbackHtml(question: Question, picture = ''): string {
  const answers = blanksOf(question).map(({ answer }) => `<code>${text(answer)}</code>`);
  return [
    '<p>The answer is:</p>',
    answerArea(question, answers),
    ...question.reason.split('\n').map((line) => line && `<p>${prose(line)}</p>`),
    picture,
  ].join('\n');
}
