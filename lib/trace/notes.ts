// Says how a trace was read, so that a wrong reading is seen at once.
import { count, hex, listOf, number, quote } from '../text/index.ts';
import { PAGE } from './characters.ts';
import { columnName } from './columns.ts';
import type { Layout } from './detect.ts';
import { FORMAT_NAMES, type TraceOptions } from './options.ts';

export const FIRST_SHOWN = 8;

/** What the reading met. */
export interface Findings {
  readonly banners: number;
  readonly crossings: number;
  /** The first few references' pages, and whether more follow. */
  readonly first: readonly (number | string)[];
  readonly more: boolean;
}

function readAs({ format, shape, unit, base, pageSize, columns }: Layout): string {
  const source = columns ? `${columnName(columns.table, columns.column)} ` : '';
  if (shape === 'letters') return `Read ${source}as pages named by letters.`;
  const own = format === 'pages' || format === 'addresses' || format === 'course';
  const what = columns && unit === 'addresses' ? unit : FORMAT_NAMES[format];
  const digits = own || base === 10 ? `, in ${base === 16 ? 'hexadecimal' : 'decimal'}` : '';
  const sized = unit === 'addresses' && (own || pageSize !== PAGE);
  return `Read ${source}as ${what}${digits}${sized ? `, with pages of ${count(pageSize, 'byte')}` : ''}.`;
}

function passedOver({ titles, label }: Layout, { skip }: TraceOptions): string[] {
  const lines = listOf(titles.map(number), 'and');
  return [
    skip ? `Skipped ${count(skip, 'line')}.` : '',
    titles.length === 1 ? `Line ${lines} was taken for a title.` : '',
    titles.length > 1 ? `Lines ${lines} were taken for titles.` : '',
    label ? `${quote(label)} was taken for a label.` : '',
  ];
}

export function notesOn(layout: Layout, options: TraceOptions, found: Findings): string[] {
  const { base, presumed, columns } = layout;
  const { banners, crossings, first, more } = found;
  const pages = first.map((it) => (typeof it === 'number' && base === 16 ? hex(it) : it));
  return [
    readAs(layout),
    presumed ? `If they are addresses, choose ${options.spell('format', 'addresses')}.` : '',
    columns?.process === undefined
      ? ''
      : `Each process in ${columnName(columns.table, columns.process)} has pages of its own.`,
    ...passedOver(layout, options),
    banners > 0 ? `Passed over ${count(banners, 'line')} of Valgrind's own.` : '',
    crossings > 0
      ? `${count(crossings, 'access', 'accesses')} lay in more than one page, and so count${crossings === 1 ? 's' : ''} once for each.`
      : '',
    `The pages are ${pages.join(', ')}${more ? ', …' : '.'}`,
  ].filter(Boolean);
}
