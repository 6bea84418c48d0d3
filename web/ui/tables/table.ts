import type { Pin } from '../../engine/snapshot.ts';

export interface Row {
  /** The first names the row. */
  readonly cells: readonly string[];
  /** The step is about this row. */
  readonly current?: boolean;
}

/** A button under a table: to what it leaves out, or to another step. */
export type Lead = { readonly label: string } & ({ readonly pin: Pin } | { readonly step: number });

export interface Table {
  /** No other table of the machine has the same one. */
  readonly caption: string;
  readonly heads: readonly string[];
  readonly rows: readonly Row[];
  /** Said in place of the table when it has no rows. */
  readonly empty?: string;
  /** How to read it, and what it leaves out. */
  readonly note?: string;
  readonly leads?: readonly Lead[];
}

export const row = (current: boolean, ...cells: string[]): Row => ({ cells, current });
export const yesNo = (value: boolean): string => (value ? 'yes' : 'no');

/** Joins the parts that apply. */
export const joined = (separator: string, ...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(separator);
