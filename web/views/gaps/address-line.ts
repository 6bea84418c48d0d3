// An address space as a line of VMAs and gaps, to scale. Only what is vast is cut short.

import { range, sum } from 'd3-array';
import { hex, number } from '../../../lib/text/index.ts';
import { HUGE, pages } from '../../../lib/timeline/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import { type Drawing, described } from '../../stage/drawing.tsx';
import type { AreaNode, ShownAreas } from './capture.ts';
import { holeKey, spanKey } from './keys.ts';

export const LINE_HEIGHT = 38;
/** A range of more pages than this is drawn as long as CUT says, with a break in it. */
const LONGEST = 24;
const CUT = { hole: 8, vma: 4, fold: 4 };
const WIDEST_PAGE = 26;

export interface AddressRange {
  readonly is: keyof typeof CUT;
  readonly start: bigint;
  readonly end: bigint;
  /** A gap's is the VMA above it, if any. */
  readonly area: AreaNode | undefined;
}

export interface Segment extends AddressRange {
  readonly x: number;
  readonly width: number;
}

export interface AddressLine {
  readonly segments: readonly Segment[];
  /** The width of one page. */
  readonly unit: number;
}

export const pagesIn = ({ start, end }: Pick<Segment, 'start' | 'end'>): number =>
  Number((end - start) / PAGE_SIZE);
const isCut = (range: AddressRange): boolean => pagesIn(range) > LONGEST;
const lengthOf = (range: AddressRange): number => (isCut(range) ? CUT[range.is] : pagesIn(range));

/** In pages. */
export const gapSize = (bytes: bigint): string =>
  bytes >= HUGE ? 'huge' : number(bytes / PAGE_SIZE);

export function rangesOf({ nodes, base, taskSize, topdown }: ShownAreas): AddressRange[] {
  const last = nodes.at(-1)?.end ?? 0n;
  const top = topdown && last <= base ? base : taskSize;
  const ranges: AddressRange[] = nodes.flatMap((area, index) => [
    { is: 'hole', start: nodes[index - 1]?.end ?? 0n, end: area.start, area },
    { is: area.folded ? 'fold' : 'vma', start: area.start, end: area.end, area },
  ]);
  ranges.push({ is: 'hole', start: last, end: top, area: undefined });
  return ranges.filter(({ start, end }) => end > start);
}

/** New mappings come at the far end from mmap_base, so that end is the one that moves. */
export function addressLine(areas: ShownAreas, left: number, right: number): AddressLine {
  const ranges = rangesOf(areas);
  const total = sum(ranges, lengthOf);
  const unit = Math.min(WIDEST_PAGE, (right - left) / total);
  let x = areas.topdown ? right - total * unit : left;
  const segments = ranges.map((range) => {
    const width = lengthOf(range) * unit;
    x += width;
    return { ...range, x: x - width, width };
  });
  return { segments, unit };
}

/** In a range that is cut short, an address is measured from the nearer end. */
export function xOf({ segments, unit }: AddressLine, address: bigint): number {
  const segment = segments.find(({ end }) => address < end) ?? (segments.at(-1) as Segment);
  const { start, end, x, width } = segment;
  const [below, above] = [pagesIn({ start, end: address }), pagesIn({ start: address, end })];
  return below < above
    ? x + Math.min(below * unit, width)
    : x + Math.min(width, Math.max(width - above * unit, 0));
}

/** A tick for each page, with its cache colour if it has one. */
function drawPages(
  drawing: Drawing,
  key: string,
  segment: Segment,
  y: number,
  unit: number,
  { colours, topdown }: ShownAreas,
): void {
  const shown = lengthOf(segment);
  const first = Number(segment.start / PAGE_SIZE) + (topdown ? pagesIn(segment) - shown : 0);
  if (unit >= 5)
    drawing.path(
      `${key}:ticks`,
      { x: segment.x, y: y + LINE_HEIGHT },
      range(1, shown)
        .map((page) => `M${page * unit},0v-6`)
        .join(''),
      'rule',
    );
  for (const page of colours > 1 && colours <= 10 && unit >= 9 ? range(shown) : [])
    drawing.text(
      `${key}:colour:${page}`,
      String((first + page) % colours),
      segment.x + (page + 0.5) * unit,
      y + LINE_HEIGHT - 8,
      { size: 9.5, look: 'faint', anchor: 'middle' },
    );
}

function drawSegment(
  drawing: Drawing,
  segment: Segment,
  y: number,
  unit: number,
  areas: ShownAreas,
  faded: boolean,
): void {
  const { is, start, end, area, x, width } = segment;
  const key = (is === 'hole' ? holeKey : spanKey)(area?.id ?? 0);
  const [box, span] = [
    { x, y, width, height: LINE_HEIGHT },
    `${pages(end - start)}, from ${hex(start)} to ${hex(end)}`,
  ];
  // The tree tries gaps, and the linear search runs into VMAs.
  const look = is === (areas.tree ? 'hole' : 'vma') ? area?.look : undefined;
  if (is === 'hole') {
    const size = gapSize(end - start);
    const tone = look === 'chosen' ? 'spared pale' : look === 'refused' ? 'alarmed tint' : 'thin';
    drawing.box(key, box, {
      radius: 0,
      layer: 'inner',
      look: tone,
      faded,
      lines: [
        { says: [size === 'huge' ? 'a huge gap' : `${size} free`, size, ''], size: 11, y: 13 },
      ],
      ...described(`A gap of ${span}.`),
    });
    drawPages(drawing, key, segment, y, unit, areas);
  } else {
    const name = area?.name ?? '';
    const says = [name, name.replace(/\[.*/, ''), ''];
    drawing.box(key, box, {
      radius: 0,
      pid: areas.pid,
      look: look === 'refused' ? 'alarmed solid parted' : 'solid parted',
      faded,
      lines: [{ says, size: 12, look: 'mono strong' }],
      ...described(`The VMA ${name}: ${span}.`),
    });
  }
  if (isCut(segment))
    drawing.path(
      `${key}:break`,
      { x: x + (areas.topdown ? 7 : width - 7), y: y - 3 },
      `M0,0${'l3,5.5l-3,5.5'.repeat(4)}`,
      'break',
      { tip: 'Cut short: it is far longer than this.' },
    );
}

export function drawAddressLine(
  drawing: Drawing,
  line: AddressLine,
  y: number,
  areas: ShownAreas,
  skipped: ReadonlySet<number>,
): void {
  for (const segment of line.segments)
    drawSegment(drawing, segment, y, line.unit, areas, skipped.has(segment.area?.id ?? 0));
}
