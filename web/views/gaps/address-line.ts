// An address space as a row of VMAs and holes. Small ones are to scale, and large ones are cut short.

import { count, hex, number } from '../../../lib/text/index.ts';
import { pages } from '../../../lib/timeline/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import type { Node } from '../../stage/scene.ts';
import type { AreaNode, ShownAreas } from './capture.ts';
import { holeKey, spanKey } from './keys.ts';
import { gapSize, type Span, spanNode } from './shapes.tsx';

export const LINE_HEIGHT = 36;
/** Half a tree node, and a little more, so that no guide line passes through its neighbour. */
const VMA_WIDTH = 30;
const PAGES_TO_SCALE = 8;

export interface Segment {
  readonly is: Span['is'];
  readonly start: bigint;
  readonly end: bigint;
  /** A hole's is the VMA above it, if any. */
  readonly area: AreaNode | undefined;
  readonly x: number;
  readonly width: number;
}

type AddressRange = Omit<Segment, 'x' | 'width'>;

export interface AddressLine {
  readonly segments: readonly Segment[];
  readonly width: number;
  /** The width of one page. */
  readonly unit: number;
}

const pagesIn = ({ start, end }: Pick<Segment, 'start' | 'end'>): number =>
  Number((end - start) / PAGE_SIZE);

function rangesOf({ nodes, base, taskSize, topdown }: ShownAreas): AddressRange[] {
  const last = nodes.at(-1)?.end ?? 0n;
  const top = topdown && last <= base ? base : taskSize;
  const ranges: AddressRange[] = nodes.flatMap((area, index) => [
    { is: 'hole', start: nodes[index - 1]?.end ?? 0n, end: area.start, area },
    { is: area.folded ? 'fold' : 'vma', start: area.start, end: area.end, area },
  ]);
  ranges.push({ is: 'hole', start: last, end: top, area: undefined });
  return ranges.filter(({ start, end }) => end > start);
}

/** With `detail`, only that VMA and the two ends get their full width. */
export function addressLine(areas: ShownAreas, compact: boolean, detail?: AreaNode): AddressLine {
  const unit = areas.colours > 1 ? 12 : compact ? 7 : 10;
  const ranges = rangesOf(areas);
  let x = 0;
  const segments = ranges.map((range, index) => {
    const { is, area } = range;
    const toScale = Math.min(pagesIn(range), PAGES_TO_SCALE) * unit;
    const full = { hole: Math.max(12, toScale), vma: Math.max(VMA_WIDTH, toScale), fold: 48 }[is];
    const atEnd = index < 2 || index >= ranges.length - 1;
    const thin = is === 'hole' ? 0 : compact ? 3 : 5;
    const width = !detail || area === detail || atEnd ? full : thin;
    x += width;
    return { ...range, x: x - width, width };
  });
  return { segments, width: x, unit };
}

/** In a range that is cut short, an address is measured from the nearer end. */
export function xOf({ segments, width: whole, unit }: AddressLine, address: bigint): number {
  const segment = segments.find(({ end }) => address < end);
  if (!segment) return whole;
  const { start, end, x, width } = segment;
  const [below, above] = [pagesIn({ start, end: address }), pagesIn({ start: address, end })];
  if (below + above <= PAGES_TO_SCALE) return x + (width * below) / (below + above);
  return below < above ? x + Math.min(below * unit, width) : x + Math.max(width - above * unit, 0);
}

function ticksOf(segment: Segment, unit: number, { colours, topdown }: ShownAreas): Span['ticks'] {
  const total = pagesIn(segment);
  const shown = Math.min(total, PAGES_TO_SCALE);
  if (segment.is !== 'hole' || segment.width < unit) return [];
  const first = Number(segment.start / PAGE_SIZE) + (topdown ? total - shown : 0);
  const width = segment.width / shown;
  return Array.from({ length: shown }, (_, page) => ({
    x: page * width,
    width,
    text: colours > 1 && colours <= 10 ? String((first + page) % colours) : '',
  }));
}

/** Addresses differ in the last digits of their page numbers. */
const shortened = (name: string): string =>
  name.startsWith('0x') ? `…${name.slice(-6, -3)}` : `${name.replace(/\[.*/, '').slice(0, 3)}…`;

function wordsFor({ is, start, end, area }: Segment): { says: string[]; tip: string } {
  const range = `from ${hex(start)} to ${hex(end)}`;
  if (is === 'hole')
    return { says: [gapSize(end - start), ''], tip: `A hole of ${pages(end - start)}, ${range}.` };
  const { name = '', folded = 0 } = area ?? {};
  if (is === 'fold')
    return { says: [number(folded), ''], tip: `${count(folded, 'VMA')}, ${range}.` };
  return {
    says: [name, shortened(name), ''],
    tip: `The VMA ${name}: ${pages(end - start)}, ${range}.`,
  };
}

export function spanNodes(
  line: AddressLine,
  areas: ShownAreas,
  origin: { x: number; y: number },
  skipped: ReadonlySet<number>,
): Node[] {
  const drawn = line.segments.filter(({ width }) => width > 0);
  return drawn.map((segment) => {
    const { is, area, x, width } = segment;
    const { says, tip } = wordsFor(segment);
    // The tree judges holes, and the linear search bumps into VMAs.
    const judged = is === (areas.tree ? 'hole' : 'vma') && !area?.folded;
    const look = judged ? area?.look : undefined;
    const verdict = look === 'refused' || look === 'chosen' ? look : undefined;
    return spanNode({
      key: (is === 'hole' ? holeKey : spanKey)(area?.id ?? 0),
      span: { is, says, ticks: ticksOf(segment, line.unit, areas), verdict },
      tip,
      ...(is === 'hole' ? {} : { pid: areas.pid }),
      faded: skipped.has(area?.id ?? 0),
      x: origin.x + x,
      y: origin.y,
      width,
      height: LINE_HEIGHT,
    });
  });
}
