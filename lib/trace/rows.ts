// Reads the traces that need a string for each line: tables, and pages named by letters.
import { count, decodeText, fail, normaliseLines, quote, startOfLine } from '../text/index.ts';
import { endOfLines } from './bytes.ts';
import {
  type Columns,
  cellsOf,
  columnName,
  leavesQuoteOpen,
  undressed,
  withoutComment,
} from './columns.ts';
import type { Layout } from './detect.ts';
import { isLetter, wordsIn } from './lines.ts';
import type { Numbering } from './numbering.ts';
import { pageOf, smallEnough } from './numbers.ts';

const DIGITS = { 10: /^\d{1,64}$/, 16: /^[\da-f]{1,64}$/i };

export class RowReader {
  /** Letters, and the pages of several processes, go by name. Each stands for its place here. */
  readonly names = new Map<string, number>();
  line: number;

  readonly #layout: Layout;
  readonly #numbering: Numbering;

  constructor(layout: Layout, numbering: Numbering, line: number) {
    this.#layout = layout;
    this.#numbering = numbering;
    this.line = line;
  }

  /** Where `bytes` can be cut for `scan`. */
  lastCut(bytes: Uint8Array): number {
    return endOfLines(bytes);
  }

  scan(bytes: Uint8Array): void {
    const { columns } = this.#layout;
    for (const [index, raw] of normaliseLines(decodeText(bytes)).split('\n').entries()) {
      if (index > 0) this.line++;
      if (columns) this.#row(withoutComment(raw), columns);
      else for (const word of wordsIn(raw)) this.#addNamed(this.#letter(word));
    }
  }

  #row(text: string, { table, column, process }: Columns): void {
    // The rest of such a cell could pass for a row.
    if (leavesQuoteOpen(text))
      fail(startOfLine(this.line), 'a quoted cell must end on the line where it starts');
    const cells = cellsOf(text, table.separator);
    if (cells.length === 0) return;
    const cell = cells[column] ?? '';
    const width = table.header?.names.length ?? table.rows[0]?.length ?? 0;
    // With blanks between them, a missing cell would shift the others into its place.
    if (cells.length > width || (table.separator === ' ' && cells.length < width))
      fail(
        startOfLine(this.line),
        `expected ${count(width, 'cell')} in this line, not ${cells.length}`,
      );
    const page = this.#layout.shape === 'letters' ? this.#letter(cell) : this.#page(cell);
    if (process !== undefined) {
      const owner = cells[process] || this.#refuse('a process', '', process);
      this.#addNamed(`${owner}:${page}`);
    } else if (typeof page === 'string') this.#addNamed(page);
    else this.#numbering.add(page);
  }

  #addNamed(name: string): void {
    if (!this.names.has(name)) this.names.set(name, this.names.size);
    this.#numbering.add(this.names.get(name) ?? 0);
  }

  #letter(word: string): string {
    return isLetter(word) ? word : this.#refuse("a page's letter", word);
  }

  #page(cell: string): number {
    const { unit, base, pageSize } = this.#layout;
    const text = undressed(cell);
    const digits = text.replace(/^0x/i, '');
    const radix = digits === text ? base : 16;
    if (!DIGITS[radix].test(digits))
      this.#refuse(unit === 'pages' ? 'a page number' : 'an address', cell);
    const value = BigInt(radix === 16 ? `0x${digits}` : digits);
    const page = pageOf(value, unit === 'pages' ? 1 : pageSize);
    return page ?? this.#refuse(smallEnough(unit, pageSize), cell);
  }

  #refuse(wanted: string, found: string, column = this.#layout.columns?.column): never {
    const table = this.#layout.columns?.table;
    const where = table && column !== undefined ? ` in ${columnName(table, column)}` : '';
    return fail(
      startOfLine(this.line),
      `expected ${wanted}${where}, not ${found ? quote(found) : 'an empty cell'}`,
    );
  }
}
