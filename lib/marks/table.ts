// A row for each file, with its verdicts.
import { formatCsv, printable } from '../text/index.ts';
import type { Marked } from './mark.ts';

export function filesCsv(results: readonly Marked[]): string {
  const ids = [...new Set(results.flatMap(({ questions }) => questions.map(({ id }) => id)))];
  const flagged = results.some(({ flags }) => flags.length > 0);
  return formatCsv([
    [
      'file',
      'name',
      'seed',
      'right',
      'answered',
      'count',
      'score',
      ...ids,
      ...(flagged ? ['flags'] : []),
    ],
    ...results.map(({ file, name, seed, right, answered, count, score, questions, flags }) => [
      ...[file, name, seed].map(printable),
      ...[right, answered, count, Number(score.toFixed(4))],
      ...ids.map((id) => questions.find((it) => it.id === id)?.verdict ?? ''),
      ...(flagged ? [flags.map(({ kind }) => kind).join(' ')] : []),
    ]),
  ]);
}
