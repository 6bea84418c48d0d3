// A scenario with a run's parameters and settings written into its text, where they can be edited.
import type { Overrides } from '../scenario/index.ts';
import { splitLines } from '../text/index.ts';

const ASSIGNMENT = /^(\s*(param|set)\s+([^\s#]+)\s+)(?:\{[^}]*\}|[^\s#])+/i;

export function withOverrides(scenario: string, overrides: Overrides): string {
  const values = new Map(Object.entries(overrides));
  const unwritten = new Map(values);
  const lines = splitLines(scenario).map((line) =>
    line.replace(ASSIGNMENT, (whole, start: string, keyword: string, word: string) => {
      const name = keyword.toLowerCase() === 'set' ? word.toLowerCase() : word;
      unwritten.delete(name);
      return values.has(name) ? `${start}${values.get(name)}` : whole;
    }),
  );
  // Every parameter has a line, so the rest are settings. They go below the opening comments.
  const first = Math.max(
    0,
    lines.findIndex((line) => /^\s*[^\s#]/.test(line)),
  );
  return lines
    .toSpliced(first, 0, ...[...unwritten].map((pair) => `set ${pair.join(' ')}`))
    .join('\n');
}
