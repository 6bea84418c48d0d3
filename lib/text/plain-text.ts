// Paragraphs and tables for a terminal, or for paper.
import stringWidth from 'string-width';
import table from 'text-table';
import wrapAnsi from 'wrap-ansi';

export const wrapLines = (text: string, width: number): string[] =>
  text.trim() ? wrapAnsi(text, width).split('\n') : [];

/** Rows of cells, with each column as wide as its widest. Numbers go to the right of theirs. */
export function columns(
  rows: readonly (readonly string[])[],
  holdsNumbers: (column: number) => boolean = () => false,
): string[] {
  if (rows.length === 0) return [];
  const align = rows[0]?.map((_, column) => (holdsNumbers(column) ? 'r' : 'l'));
  return table(rows as string[][], { align, stringLength: stringWidth }).split('\n');
}
