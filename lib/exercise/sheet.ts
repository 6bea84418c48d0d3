// A question as plain text, for paper.
import { columns, wrapLines } from '../text/index.ts';
import type { Block } from './kind.ts';
import type { Question } from './question.ts';

const WIDTH = 76;
const INDENT = '    ';

export const plain = (text: string): string => text.replaceAll('`', '');

export const wrap = (text: string): string => wrapLines(plain(text), WIDTH).join('\n');

function formatBlock(block: Block): string {
  if ('paragraph' in block) return wrap(block.paragraph);
  const indented = (lines: readonly string[]): string => lines.map((it) => INDENT + it).join('\n');
  if ('head' in block) return indented(columns([block.head, ...block.rows]));
  if ('history' in block) return indented(block.history);
  return indented(block.lines.map((line, index) => `${index + 1}  ${line}`));
}

export function formatQuestion({ facts, ask, form }: Question): string {
  return [...facts.map(formatBlock), wrap(`${ask} ${form.hint}`)].join('\n\n');
}
