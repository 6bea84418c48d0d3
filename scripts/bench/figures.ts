// Timing, and printing what was measured as Markdown.
import { table } from '../tables/markdown.ts';

/** A section of the report: a table's heads, and its rows as they are measured. */
export interface Section {
  readonly heads: readonly string[];
  rows(): AsyncIterable<readonly string[]>;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The median of each. They take turns, so that a busy spell slows them alike. */
export function inTurns(rounds: number, contenders: readonly (() => number)[]): number[] {
  const times = Array.from({ length: rounds }, () => contenders.map((measure) => measure()));
  return contenders.map((_, index) => median(times.map((round) => round[index] ?? Number.NaN)));
}

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;

/** A figure that misses its goal is marked. */
export const judged = (figure: string, reached: boolean): string =>
  reached ? figure : `${figure} ✗`;

/** Prints each row as it is measured, and returns the whole table. */
export async function measure(section: Section): Promise<string> {
  const rows: string[][] = [];
  console.log(table(section.heads, []));
  for await (const row of section.rows()) {
    rows.push([...row]);
    console.log(table(section.heads, rows).split('\n').at(-1));
  }
  console.log();
  return table(section.heads, rows);
}
