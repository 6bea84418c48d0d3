// A run's answer to its benchmark's question, and whether that agrees with the source.
import { listOf, rounded } from '../text/index.ts';
import type { AnswerPart, Finding, Range, Row, Values, Verdict } from './benchmark.ts';
import type { Choice } from './plan.ts';

export const VERDICT_NAMES: Readonly<Record<Verdict, string>> = {
  agrees: 'Agrees with the source',
  direction: 'Agrees in direction',
  differs: 'Differs from the source',
};

export const VERDICT_MEANINGS: Readonly<Record<Verdict, string>> = {
  agrees: "Our figure is within a quarter of the source's",
  direction: 'The change goes the same way, but its size is further off, or cannot be compared',
  differs: "The change goes the other way, or is under a fifth of the source's",
};

export interface Outcome {
  readonly answer: string;
  readonly verdict: Verdict;
  /** What the source found, and then why ours is like it or not. */
  readonly reason: string;
}

type RowResult = Pick<Row, 'id' | 'published' | 'ranges'> & { readonly simulated: Values };

interface TableResult {
  readonly id: string;
  readonly rows: readonly RowResult[];
}

interface ChartResult {
  readonly id: string;
  readonly lines: readonly { design: { id: string }; points: readonly { y: number }[] }[];
}

const TOLERANCE = 0.25;
/** A smaller change than this is no change. */
const SAME_SHARE = 0.02;
/** And so is one of less than this part of the source's. */
const SLIGHT_SHARE = 0.2;

interface Figures {
  readonly before: number;
  readonly after: number;
  /** What `after` covers along the chart's sweep. */
  readonly range: Range | undefined;
}

const directionOf = (before: number, after: number): number =>
  Math.abs(after - before) <= SAME_SHARE * Math.abs(before) ? 0 : Math.sign(after - before);

const effectOf = ({ measure }: Finding, before: number, after: number): number =>
  ({ change: after / before - 1, ratio: before / after, figure: after })[measure];

function verdictOf(finding: Finding, ours: Figures, { published, ranges }: RowResult): Verdict {
  const before = published[finding.before] ?? ours.before;
  const single = published[finding.after];
  const theirs = single === undefined ? ranges[finding.after] : [single, single];
  const claimed = theirs?.map((after) => effectOf(finding, before, after));
  const effect = effectOf(finding, ours.before, ours.after);
  const isNear = (it: number): boolean => Math.abs(effect - it) <= TOLERANCE * Math.abs(it);
  const isInside = claimed && effect >= Math.min(...claimed) && effect <= Math.max(...claimed);
  // A range is as wide as our ignorance, so to contain the source's figure proves nothing.
  if (!ours.range && (isInside || claimed?.some(isNear))) return 'agrees';
  const share = (ours.after / ours.before - 1) / ((single ?? Number.NaN) / before - 1);
  if (share < SLIGHT_SHARE) return 'differs';
  const expected = theirs
    ? directionOf(before, theirs[0] ?? before)
    : finding.expects === 'lower'
      ? -1
      : 1;
  const all = ours.range ?? [ours.after];
  return all.every((after) => directionOf(ours.before, after) === expected)
    ? 'direction'
    : 'differs';
}

/** `45% fewer`. Never 100% while some are left. */
function changeInWords({ before, after }: Figures, less: string, more: string): string {
  if (before === 0) return after === 0 ? `no ${more}` : `${rounded(after)} ${more}`;
  const percent = Math.abs(after / before - 1) * 100;
  const shown = rounded(after > 0 && after < before ? Math.min(percent, 99) : percent, 2);
  return percent < 0.5 ? `no ${less}` : `${shown}% ${after < before ? less : more}`;
}

function figuresOf(
  finding: Finding,
  row: RowResult,
  charts: readonly ChartResult[],
): Figures | undefined {
  const [before, after] = [row.simulated[finding.before], row.simulated[finding.after]];
  if (before === undefined || after === undefined) return undefined;
  if (!finding.range) return { before, after, range: undefined };
  const line = charts
    .find(({ id }) => id === finding.chart)
    ?.lines.find(({ design }) => design.id === finding.after);
  const ys = line?.points.map(({ y }) => y) ?? [];
  return ys.length > 0 ? { before, after, range: [Math.min(...ys), Math.max(...ys)] } : undefined;
}

/** Of finished runs. Nothing if a figure that it needs has no value. */
export function outcomeOf(
  finding: Finding,
  { changed }: Choice,
  { tables, charts }: { tables: readonly TableResult[]; charts: readonly ChartResult[] },
): Outcome | undefined {
  const rowOf = (table: string, row: string): RowResult | undefined =>
    tables.find(({ id }) => id === table)?.rows.find(({ id }) => id === row);
  const row = rowOf(finding.table, finding.row);
  const ours = row && figuresOf(finding, row, charts);
  if (!row || !ours) return undefined;
  const { before, after, range: [low, high] = [] } = ours;

  const fill = (part: AnswerPart): string | undefined => {
    if (typeof part === 'string') return part;
    if ('less' in part) return changeInWords(ours, part.less, part.more);
    const value =
      'word' in part
        ? { before, after, low, high, ratio: before / after }[part.word]
        : rowOf(part.table, part.row)?.simulated[part.design];
    return value !== undefined && Number.isFinite(value) ? rounded(value, 2) : undefined;
  };
  const parts = finding.answer.map(fill);
  if (parts.includes(undefined)) return undefined;
  const verdict = verdictOf(finding, ours, row);
  const names = Object.keys(changed);
  const why =
    names.length > 0
      ? `You changed ${listOf(names, 'and')}, so this is no longer our copy of that test.`
      : finding.why[verdict];
  return { answer: parts.join(''), verdict, reason: `${finding.claim} ${why ?? ''}`.trim() };
}
