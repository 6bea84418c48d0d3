// A scenario with a run's parameters and settings written into its text, where they can be edited.
import type { Overrides } from '../scenario/index.ts';
import { splitLines } from '../text/index.ts';

const ASSIGNMENT = /^(\s*(param|set)\s+([^\s#]+)\s+)(?:\{[^}]*\}|[^\s#])+/i;

function rewritten(
  scenario: string,
  overrides: Overrides,
): { lines: string[]; unwritten: Map<string, string> } {
  const values = new Map(Object.entries(overrides));
  const unwritten = new Map(values);
  const lines = splitLines(scenario).map((line) =>
    line.replace(ASSIGNMENT, (whole, start: string, keyword: string, word: string) => {
      const name = keyword.toLowerCase() === 'set' ? word.toLowerCase() : word;
      unwritten.delete(name);
      return values.has(name) ? `${start}${values.get(name)}` : whole;
    }),
  );
  return { lines, unwritten };
}

/** Only where a line for them is there already, so that every line keeps its number. */
export const writtenIn = (scenario: string, overrides: Overrides): string =>
  rewritten(scenario, overrides).lines.join('\n');

export function withOverrides(scenario: string, overrides: Overrides): string {
  const { lines, unwritten } = rewritten(scenario, overrides);
  // Every parameter has a line, so the rest are settings. They go below the opening comments.
  const first = Math.max(
    0,
    lines.findIndex((line) => /^\s*[^\s#]/.test(line)),
  );
  return lines
    .toSpliced(first, 0, ...[...unwritten].map((pair) => `set ${pair.join(' ')}`))
    .join('\n');
}
