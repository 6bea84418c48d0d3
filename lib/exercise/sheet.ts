// A question as plain text, for paper.
import { columns, wrapLines } from '../text/index.ts';
import { type Form, partsOf } from './forms.ts';
import type { Block } from './kind.ts';
import type { Question } from './question.ts';

const WIDTH = 76;
const INDENT = '    ';

export const plain = (text: string): string => text.replaceAll('`', '');

export const wrap = (text: string): string => wrapLines(plain(text), WIDTH).join('\n');

function formatBlock(block: Block, headed = true): string {
  if ('paragraph' in block) return wrap(block.paragraph);
  const indented = (lines: readonly string[]): string => lines.map((it) => INDENT + it).join('\n');
  if ('head' in block) return indented(columns(headed ? [block.head, ...block.rows] : block.rows));
  if ('history' in block) return indented(block.history);
  return indented(block.lines.map((line, index) => `${index + 1}  ${line}`));
}

/** An answer in several parts, with these in their places. */
function formatGrid({ grid }: Form, parts: readonly string[]): string[] {
  if (!grid) return [];
  const width = grid.columns?.length ?? 1;
  const rows = grid.rows.map((row, at) => [row, ...parts.slice(at * width, (at + 1) * width)]);
  return [
    formatBlock({ head: ['Reference', ...(grid.columns ?? [])], rows }, grid.columns !== undefined),
  ];
}

export function formatQuestion({ facts, ask, form }: Question): string {
  const blanks = form.grid?.cells.map(() => (form.grid?.columns ? '__' : '________')) ?? [];
  return [
    ...facts.map((it) => formatBlock(it)),
    wrap(`${ask} ${form.hint}`.trim()),
    ...formatGrid(form, blanks),
  ].join('\n\n');
}

export const formatAnswer = ({ form, answer }: Question): string =>
  form.grid ? `Answer:\n${formatGrid(form, partsOf(answer))}` : `Answer: ${answer}`;
