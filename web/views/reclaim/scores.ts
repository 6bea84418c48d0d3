// The OOM killer's candidates: each score as a bar, made of its parts.
import { max, sum } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { number } from '../../../lib/text/index.ts';
import type { OomCandidateRecord } from '../../../wasm/index.ts';
import { type Drawing, described } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import type { Box } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { isOom, type ReclaimStep } from './capture.ts';

const [PAD, TITLE, ROW, BAR] = [10, 28, 47, 20];

/** In pages. Each kernel counts only some of them. */
const PARTS = {
  resident: { words: ['in RAM', 'RAM'], look: 'solid' },
  swapped: { words: ['in swap', 'swap'], look: 'pale' },
  tables: { words: ['for page tables', 'for tables'], look: 'muted pale' },
  mapped: { words: ['mapped, used or not', 'mapped'], look: 'pale' },
  children: { words: ['for its children', 'children'], look: 'tint' },
} as const;
type Part = keyof typeof PARTS;

const partsOf = (it: OomCandidateRecord): Part[] =>
  (Object.keys(PARTS) as Part[]).filter((part) => it[part] > 0);
const pagesOf = (it: OomCandidateRecord): number => sum(partsOf(it), (part) => it[part]);
const signed = (value: number): string => `${value < 0 ? '−' : '+'}${number(Math.abs(value))}`;

export const scoreKey = (pid: number): string => `score:${pid}`;
export const scoresHeight = (rows: number): number => TITLE + Math.max(1, rows) * ROW + 2;

/** `7 in RAM + 2 page tables + 300 for oom_score_adj 500`. */
export function scoreInWords(it: OomCandidateRecord, brief = false): string {
  const change = it.points - pagesOf(it);
  const why = it.oomScoreAdj
    ? `for oom_score_adj ${it.oomScoreAdj}`
    : 'for its age, user or niceness';
  const parts = partsOf(it).map(
    (part) => `${number(it[part])} ${PARTS[part].words[Number(brief)]}`,
  );
  const rest = change ? ` ${signed(change).replace(/\d/, ' $&')} ${brief ? 'adjusted' : why}` : '';
  return `${parts.join(' + ') || '0 pages'}${rest}`;
}

/** Why it has no score, if it has none. */
export function exemption(it: OomCandidateRecord, { scoredFor }: ReclaimStep): string | undefined {
  if (scoredFor > 0 && it.cgroup !== scoredFor) return 'outside the cgroup: not a candidate';
  return it.killable || it.dying ? undefined : 'exempt: not a candidate';
}

function drawBar(
  drawing: Drawing,
  it: OomCandidateRecord,
  { x, y }: Box,
  length: (pages: number) => number,
  counts: boolean,
): void {
  const [key, pid] = [scoreKey(it.pid), it.pid];
  let left = x;
  for (const part of partsOf(it)) {
    const { words, look } = PARTS[part];
    const [width, figure] = [length(it[part]), number(it[part])];
    drawing.box(
      `${key}:${part}`,
      { x: left, y, width, height: BAR },
      {
        ...(part !== 'tables' && counts && { pid }),
        radius: 1,
        look: counts ? look : 'empty',
        lines: [{ says: [...words.map((word) => `${figure} ${word}`), figure, ''], size: 10.5 }],
      },
    );
    left += width;
  }
  const change = it.points - pagesOf(it);
  const end = x + length(Math.max(0, it.points));
  if (!counts) return;
  if (change > 0)
    drawing.box(
      `${key}:change`,
      { x: left, y, width: end - left, height: BAR },
      {
        radius: 1,
        look: 'warned unfilled',
        lines: [{ says: [`${signed(change)} adjustment`, signed(change), ''], size: 10.5 }],
      },
    );
  // What is taken off the score is still memory, so the bar stays, and an arrow leads back.
  if (change < 0)
    drawing.arrow(
      `${key}:change`,
      [
        { x: left, y: y + BAR + 3 },
        { x: end, y: y + BAR + 3 },
      ],
      { look: 'warned' },
    );
  drawing.path(`${key}:end`, { x: end, y: y - 2 }, `M0,0v${BAR + 4}`, 'rule heavy inked');
}

function drawCandidate(
  drawing: Drawing,
  it: OomCandidateRecord,
  step: ReclaimStep,
  row: Box,
  length: (pages: number) => number,
): void {
  const { event } = step;
  const exempt = exemption(it, step);
  const killed = event.kind === 'oom_kill' && event.task.pid === it.pid;
  const { x, y, width } = row;
  const fate = killed ? ': killed' : it.dying ? ': exiting' : '';
  drawing.box(
    scoreKey(it.pid),
    { x: x - 4, y: y - 1, width: width + 8, height: ROW - 6 },
    {
      look: 'unfilled bare',
      layer: 'outer',
      standsFor: keys.process(it.pid),
      ...described(
        `${it.name}${fate}: ${exempt ?? `a score of ${number(it.points)}, from ${scoreInWords(it)}`}`,
      ),
    },
  );
  const name = drawing.text(`${scoreKey(it.pid)}:name`, it.name + fate, x, y + 8, {
    size: 13,
    look: killed ? 'title alarmed' : 'title',
    pid: it.pid,
    room: width / 2,
  });
  drawing.text(
    `${scoreKey(it.pid)}:why`,
    exempt ? [exempt, 'not a candidate'] : [scoreInWords(it), scoreInWords(it, true), ''],
    x + name.width + 8,
    y + 8,
    {
      size: 11,
      look: 'faint',
      room: width - name.width - 8,
    },
  );
  drawBar(drawing, it, { ...row, y: y + 17 }, length, !exempt);
  drawing.text(
    `${scoreKey(it.pid)}:points`,
    exempt ? '' : number(it.points).replace('-', '−'),
    x + width,
    y + 27,
    {
      size: 15,
      look: killed ? 'strong tinted alarmed' : 'strong',
      anchor: 'end',
    },
  );
}

function titleOf({ event, groups, scoredFor }: ReclaimStep): string[] {
  const whose = scoredFor > 0 ? `cgroup ${groups[scoredFor]?.name}` : 'the machine';
  return isOom(event)
    ? [
        `OOM scores: ${whose} is out of memory, and the highest loses`,
        'OOM scores: the highest loses',
      ]
    : [`OOM scores, if ${whose} ran out of memory now`, 'OOM scores now'];
}

/** As many as the box has room for. */
export function drawScores(drawing: Drawing, step: ReclaimStep, box: Box): void {
  const { event } = step;
  const own = ({ pid }: OomCandidateRecord): number =>
    Number('task' in event && event.task.pid === pid);
  const scores = step.scores
    .toSorted(
      (a, b) =>
        own(b) - own(a) ||
        Number(!exemption(b, step)) - Number(!exemption(a, step)) ||
        b.points - a.points,
    )
    .slice(0, Math.floor((box.height - TITLE) / ROW))
    .sort((a, b) => a.pid - b.pid);
  const [x, width] = [box.x + PAD, box.width - 2 * PAD];
  const figures = max(scores, ({ points }) => textWidth(number(points), 15, 'bold')) ?? 0;
  const longest =
    max(scores, (it) => Math.max(exemption(it, step) ? 0 : it.points, pagesOf(it))) ?? 0;
  const length = scaleLinear([0, Math.max(12, longest)], [0, width - figures - 12]);
  drawing.box('scores', box, { look: 'panel', layer: 'backdrop', radius: 10 });
  drawing.text('scores:title', titleOf(step), x, box.y + 13, { look: 'strong faint', room: width });
  for (const [at, it] of scores.entries())
    drawCandidate(
      drawing,
      it,
      step,
      { x, y: box.y + TITLE + at * ROW, width, height: ROW },
      length,
    );
}
