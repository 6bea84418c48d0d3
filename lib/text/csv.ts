// Tables for a spreadsheet.

export type CsvRecord = readonly (string | number)[];

/** A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
function cell(value: string | number): string {
  if (typeof value === 'number') return String(value);
  const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const formatCsv = (records: readonly CsvRecord[]): string =>
  records.map((record) => `${record.map(cell).join(',')}\r\n`).join('');
