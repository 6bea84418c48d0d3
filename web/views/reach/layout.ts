// Each VMA as a length, and under it, to the same scale, the most that the TLB could cover of it.

import { max, range } from 'd3-array';
import { bytes, count, number } from '../../../lib/text/index.ts';
import { Drawing, described } from '../../stage/drawing.tsx';
import { isNarrow, type Metrics } from '../../stage/metrics.ts';
import type { Scene } from '../../stage/scene.ts';
import { type Area, coveredOf, HUGE, type Piece, type ReachStep, SMALL } from './capture.ts';

const [MARGIN, STRIP, BAR, TOOTH] = [6, 30, 12, 3];

interface Ruler {
  readonly left: number;
  readonly room: number;
  /** The width of a byte. */
  readonly scale: number;
}

export const pieceKey = (address: bigint): string => `piece:${address / BigInt(HUGE)}`;
export const reachKey = ({ start }: Area): string => `reach:${start}`;
export const pageSizeOf = ({ huge }: Area): number => (huge ? HUGE : SMALL);
const endOf = ({ pieces }: Area): number => max(pieces, ({ from, size }) => from + size) ?? 0;

/** Small pages are too thin to draw one by one, so a run of them is a comb. */
function drawPiece(
  drawing: Drawing,
  area: Area,
  piece: Piece,
  { left, scale }: Ruler,
  y: number,
  pid: number,
): void {
  const key = `${pieceKey(area.start + BigInt(piece.from))}${piece.size < HUGE ? `:${area.start}` : ''}`;
  const pages = piece.runs.reduce((all, it) => all + it.size / SMALL, 0);
  drawing.box(
    key,
    { x: left + piece.from * scale, y, width: Math.max(1, piece.size * scale - 2), height: STRIP },
    {
      ...{ radius: 2, pid: piece.huge ? pid : undefined, layer: 'inner' },
      look: piece.huge ? 'solid thin' : 'empty thin',
      lines: [piece.huge && { says: ['huge page', 'huge', ''], size: 11, look: 'strong' }],
      ...described(
        `${bytes(piece.size)} of ${area.name}: ${piece.huge ? 'one huge page' : count(pages, 'small page')}`,
      ),
    },
  );
  const teeth = piece.runs.flatMap(({ from, size }) =>
    range(
      from * scale,
      from * scale + Math.max(1, size * scale - TOOTH),
      Math.max(TOOTH, SMALL * scale),
    ),
  );
  const tooth = Math.max(1.6, SMALL * scale - 2).toFixed(1);
  if (teeth.length > 0)
    drawing.path(
      `${key}:pages`,
      { x: left, y },
      teeth.map((x) => `M${x.toFixed(1)},0v${STRIP}h${tooth}V0z`).join(''),
      'filled',
      { pid },
    );
}

function drawReach(
  drawing: Drawing,
  area: Area,
  entries: number,
  { left, room, scale }: Ruler,
  y: number,
): void {
  const [key, page] = [reachKey(area), pageSizeOf(area)];
  const [reach, width] = [entries * page, Math.max(2, Math.min(room - 10, entries * page * scale))];
  const sum = `${number(entries)} × ${bytes(page)} = ${bytes(reach)}`;
  const hue = reach >= area.rss ? 'spared' : 'alarmed';
  drawing.box(
    key,
    { x: left, y, width, height: BAR },
    { radius: 1, look: `${hue} solid thin`, ...described(`The TLB's reach: ${sum}`) },
  );
  if (reach * scale > width + 1)
    drawing.path(
      `${key}:beyond`,
      { x: left + width, y: y - 4 },
      `M0,0l10,${BAR / 2 + 4}l-10,${BAR / 2 + 4}z`,
      `filled ${hue}`,
    );
  const verdict =
    reach >= area.rss
      ? 'all that is in RAM'
      : `only 1/${number(Math.round(area.rss / reach))} of what is in RAM`;
  const says = [
    area.rss >= 2 * reach || (area.rss && reach >= area.rss)
      ? `${sum}: enough for ${verdict}`
      : sum,
    sum,
  ];
  const inside = width > room / 2;
  drawing.text(
    `${key}:sum`,
    says,
    inside ? left : left + width + 6,
    inside ? y + BAR + 10 : y + BAR / 2,
    { size: 11, look: `tinted strong ${hue}`, room: inside ? room : room - width - 6 },
  );
}

function drawArea(
  drawing: Drawing,
  { process, tlbEntries }: ReachStep,
  area: Area,
  ruler: Ruler,
  top: number,
): number {
  const { name, size, rss, cached, start } = area;
  const [pid, key, { left, room }] = [process?.pid ?? 0, `area:${start}`, ruler];
  const title = drawing.text(key, name, MARGIN, top + 8, {
    size: 14,
    look: 'title',
    pid,
    room: room / 3,
  });
  const inRam = `${bytes(rss)} of ${bytes(size)} in RAM`;
  const drawn = endOf(area) < size ? ` Its first ${bytes(endOf(area))} is drawn.` : '';
  const x = Math.max(left, title.width + 2 * MARGIN);
  drawing.text(
    `${key}:sizes`,
    [
      `${inRam}. The TLB now holds ${count(cached.length, 'entry', 'entries')} for it, or ${bytes(coveredOf(area))}.${drawn}`,
      `${inRam}.${drawn}`,
      inRam,
    ],
    x,
    top + 8,
    { room: left + room - x },
  );
  for (const piece of area.pieces) drawPiece(drawing, area, piece, ruler, top + 22, pid);
  drawReach(drawing, area, tlbEntries, ruler, top + 30 + STRIP);
  const label = { size: 11, look: 'faint', anchor: 'end' } as const;
  drawing.text(`${key}:pages`, 'pages', left - 6, top + 22 + STRIP / 2, label);
  drawing.text(`${key}:reach`, ['TLB reach', 'reach'], left - 6, top + 30 + STRIP + BAR / 2, {
    ...label,
    room: left - 8,
  });
  return top + STRIP + BAR + 62;
}

export function layOutReach(step: ReachStep, metrics: Metrics): Scene {
  const [drawing, width] = [new Drawing(), Math.min(metrics.width, 700)];
  if (step.areas.length === 0) {
    drawing.text('reach:none', 'Nothing is mapped yet.', MARGIN, 12, { look: 'faint' });
    return drawing.scene(width, 26);
  }
  const left = isNarrow(metrics) ? 44 : 68;
  const room = width - left - MARGIN;
  const ruler = { left, room, scale: (room - 24) / (max(step.areas, endOf) ?? 1) };
  const y = step.areas.reduce((top, it) => drawArea(drawing, step, it, ruler, top), 0);
  const striped = step.areas.some(({ pieces }) => pieces.some(({ runs }) => runs.length > 0));
  drawing.text(
    'reach:key',
    striped
      ? [
          'A dashed box is up to 2 MiB of addresses. Stripes are small pages, too many to draw: 512 fill a box.',
          'Stripes are small pages, 512 to a box.',
        ]
      : 'A box is up to 2 MiB of addresses.',
    left,
    y,
    { size: 11, look: 'faint', room },
  );
  return drawing.scene(width, y + 12);
}
