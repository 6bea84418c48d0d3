// An address space as a tower with high addresses at the top, and beside it, what each part has in RAM.

import { max, sum } from 'd3-array';
import { formatRights } from '../../../lib/scenario/index.ts';
import { bytes, count, hex } from '../../../lib/text/index.ts';
import type { Overrun } from '../../../lib/timeline/index.ts';
import { VM_FLAG, type VmaRecord } from '../../../wasm/index.ts';
import { Drawing, described } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import { isNarrow, type Metrics } from '../../stage/metrics.ts';
import type { Box, Facts, Scene } from '../../stage/scene.ts';
import type { Region, RegionsStep } from './capture.ts';

const [MARGIN, ROW, BREAK, BAR] = [6, 22, 24, 12];
const [GROWN, OVERRUN, FIGURE] = [24, 46, 58];
/** A full bar is at least this much, so that a few pages never look like a lot. */
const LEAST_FULL = 256 * 1024;
export const [GROWTH, BAD_ADDRESS] = ['regions:growth', 'regions:overrun'];
/** A smaller gap is only a slit. */
const WIDE_GAP = 2n ** 26n;

/** A VMA keeps its key as it grows, and so does a row that starts with it. */
export const regionKey = ({ vmas }: Region): string => `region:${vmas[0]?.id}`;

export function purposeOf({ flags, file }: VmaRecord, hasCode: boolean): string {
  if (!(flags & (VM_FLAG.read | VM_FLAG.write | VM_FLAG.exec))) return 'no access';
  if (flags & VM_FLAG.exec) return 'code';
  if (flags & VM_FLAG.shared) return 'shared';
  return flags & VM_FLAG.write ? (file ? 'data' : 'writable') : hasCode ? 'constants' : 'read-only';
}

export const whatIs = ({ role, count: many, vmas: [first], hasCode }: Region): string =>
  many > 1 || !first
    ? count(many, 'VMA')
    : role === 'stack'
      ? 'grows down'
      : role === 'heap'
        ? 'grows up'
        : purposeOf(first, hasCode);

const lookOf = ({ flags }: VmaRecord): string =>
  flags & VM_FLAG.write ? 'solid' : flags & (VM_FLAG.read | VM_FLAG.exec) ? 'pale' : 'empty';

function factsOf(region: Region, { residency }: RegionsStep): Facts {
  const { name, start, end, size, rss, pss, uss, swap, lazyFree, vmas } = region;
  return {
    title: name,
    rows: [
      ['Addresses', `${hex(start)} up to ${hex(end)}`],
      ['Size', `${bytes(size)}, in ${count(region.count, 'VMA')}`],
      [
        'Permissions',
        vmas.map(({ flags }) => formatRights(flags)).join(' ') +
          (region.count > vmas.length ? ' …' : ''),
      ],
      ['RSS', residency.rss ? bytes(rss) : 'not known'],
      residency.sharing && ['PSS and USS', `${bytes(pss)} and ${bytes(uss)}`],
      swap > 0 && ['In swap', bytes(swap)],
      lazyFree > 0 && ['Given up by MADV_FREE', bytes(lazyFree)],
    ],
  };
}

function drawRegion(drawing: Drawing, step: RegionsStep, region: Region, box: Box): void {
  const { name, role, size, vmas } = region;
  const [first] = vmas as [VmaRecord];
  const alone = region.count === 1;
  const isFile = role === 'file';
  const what = `${whatIs(region)}, ${bytes(size)}`;
  drawing.box(regionKey(region), box, {
    ...{ radius: 2, pid: isFile ? undefined : first.pid },
    look: `${alone ? lookOf(first) : isFile || !vmas.some((it) => lookOf(it) === 'solid') ? 'pale' : 'solid'}${isFile ? ' muted' : ''}`,
    lines: [
      { says: name, size: 12, look: 'strong', anchor: 'start', y: box.height / 2, room: 0.56 },
      { says: [what, bytes(size)], size: 11, anchor: 'end', y: box.height / 2, room: 0.47 },
    ],
    ...(alone && { standsFor: keys.vma(first.id) }),
    facts: () => factsOf(region, step),
    ...described(`${name}: ${what}, from ${hex(region.start)}`),
  });
}

/** The region's size, to the scale of its bar. One that is too long has a break in it. */
function drawTrack(drawing: Drawing, region: Region, bar: Box, scale: number): number {
  const [key, full] = [`${regionKey(region)}:size`, region.size * scale];
  const width = Math.max(2, Math.min(full, bar.width));
  const outline =
    full > bar.width + 1
      ? `M${width - 10},0H0v${BAR}H${width - 14}zM${width - 6},0H${width}v${BAR}H${width - 10}z`
      : `M0,0H${width}v${BAR}H0z`;
  drawing.path(key, bar, outline, 'rule thin', { layer: 'inner' });
  return width;
}

/** Solid is its own, and pale is shared with another process. */
function drawBar(
  drawing: Drawing,
  { residency }: RegionsStep,
  region: Region,
  box: Box,
  scale: number,
): void {
  const [key, { pid }] = [regionKey(region), region.vmas[0] as VmaRecord];
  const whole = residency.rss ? region.rss : region.size;
  const own = residency.sharing ? region.uss : residency.rss ? whole : 0;
  const [width, y] = [whole > 0 ? Math.max(2, whole * scale) : 0, box.y + (box.height - BAR) / 2];
  const bar = { x: box.x, y, height: BAR };
  const track = residency.rss ? drawTrack(drawing, region, { ...bar, width: box.width }, scale) : 0;
  if (own < whole)
    drawing.box(
      `${key}:all`,
      { ...bar, width },
      { pid, radius: 1, look: residency.rss ? 'pale thin' : 'unfilled thin', layer: 'inner' },
    );
  if (own > 0)
    drawing.box(
      `${key}:own`,
      { ...bar, width: (width * own) / whole },
      { pid, radius: 1, look: 'solid thin' },
    );
  drawing.text(
    `${key}:figure`,
    whole > 0 ? bytes(whole) : 'none',
    box.x + Math.max(width, track) + 5,
    y + BAR / 2,
    {
      size: 11,
      look: whole > 0 ? '' : 'faint',
    },
  );
}

function drawGap(drawing: Drawing, low: Region, high: Region, box: Box): void {
  const [key, y] = [`gap:${regionKey(low)}`, box.y + BREAK / 2];
  drawing.text(key, `${bytes(Number(high.start - low.end))} unused`, box.x + box.width / 2, y, {
    size: 10,
    look: 'faint',
    anchor: 'middle',
  });
  drawing.path(`${key}:sides`, box, `M0,2v${BREAK - 3}M${box.width},2v${BREAK - 3}`, 'rule dotted');
  const arrow = (name: string, from: number, to: number): void => {
    const way = Math.sign(to - from);
    drawing.path(
      `${key}:${name}`,
      { x: box.x + 22, y: box.y },
      `M0,${from}V${to}m-4,${-4 * way}l4,${4 * way}l4,${-4 * way}`,
      'rule',
      { pid: low.vmas[0]?.pid },
    );
  };
  if (high.role === 'stack') arrow('down', 4, BREAK - 5);
  else if (low.role === 'heap') arrow('up', BREAK - 4, 5);
}

function drawGrowth(drawing: Drawing, { vmas }: Region, size: number, box: Box): void {
  drawing.box(GROWTH, box, {
    ...{ radius: 2, pid: vmas[0]?.pid, look: 'solid' },
    lines: [
      {
        says: [`↓ the stack has grown by ${bytes(size)}`, `↓ ${bytes(size)} more`],
        look: 'strong',
      },
    ],
    ...described(`The stack has grown by ${bytes(size)}`),
  });
}

/** The line that the stack may not cross, and the address beyond it. */
function drawOverrun(drawing: Drawing, { address, rule, size }: Overrun, box: Box): void {
  const { x, y, width } = box;
  const line =
    rule === 'limit' ? `the stack's limit: ${bytes(size)}` : `the guard gap: ${bytes(size)}`;
  drawing.text(`${BAD_ADDRESS}:rule`, line, x + width / 2, y + 11, {
    size: 11,
    look: 'strong tinted alarmed',
    anchor: 'middle',
    room: width,
  });
  drawing.path(`${BAD_ADDRESS}:line`, box, `M0,20h${width}`, 'rule heavy dashed alarmed');
  drawing.path(`${BAD_ADDRESS}:sides`, box, `M0,2v${OVERRUN}M${width},2v${OVERRUN}`, 'rule dotted');
  drawing.box(
    BAD_ADDRESS,
    { x: x + 12, y: y + 27, width: width - 24, height: OVERRUN - 27 },
    {
      ...{ radius: 2, look: 'pale alarmed thin' },
      lines: [{ says: [`the access, at ${hex(address)}`, hex(address)], size: 11 }],
      ...described(`The access at ${hex(address)} is stopped by ${line}`),
    },
  );
}

function drawHead(
  drawing: Drawing,
  { process, others, processes, regions, residency }: RegionsStep,
  width: number,
): number {
  if (!process) return 0;
  const { name, pid } = process;
  const total = (key: 'size' | 'rss' | 'pss'): string => bytes(sum(regions, (it) => it[key]));
  const title = drawing.text('regions', [`${name}'s address space`, name], MARGIN, 10, {
    size: 14,
    look: 'title',
    pid,
    room: width * 0.42,
  });
  const rss = residency.rss ? `RSS ${total('rss')}` : 'RSS is not known';
  const all = [`VSZ ${total('size')}`, rss, ...(residency.sharing ? [`PSS ${total('pss')}`] : [])];
  drawing.text(
    'regions:totals',
    [all.join(', '), all.slice(0, 2).join(', '), rss],
    MARGIN + title.width + 10,
    10,
    { look: 'strong', room: width - title.width - 22 },
  );
  if (others.length === 0) return 22;
  const label = drawing.text(
    'regions:others',
    processes > others.length + 1 ? `Of ${processes}, show` : 'Show',
    MARGIN,
    36,
    { size: 11, look: 'faint' },
  );
  const pitch = Math.min(120, (width - label.width - 18) / others.length);
  for (const [at, other] of others.entries())
    drawing.box(
      `regions:other:${other.pid}`,
      { x: MARGIN + label.width + 8 + at * pitch, y: 26, width: pitch - 4, height: 20 },
      {
        ...{
          pid: other.pid,
          look: 'pale thin',
          radius: 10,
          leadsTo: { pid: other.pid },
          lines: [{ says: other.name, size: 11 }],
        },
        spoken: `Show ${other.name}`,
      },
    );
  return 50;
}

export function layOutRegions(step: RegionsStep, metrics: Metrics): Scene {
  const { regions, residency, growth, overrun } = step;
  const [drawing, narrow] = [new Drawing(), isNarrow(metrics)];
  const width = Math.min(metrics.width, 680);
  const x = narrow ? MARGIN : 98;
  const tower = { x, width: narrow ? width - 122 : (width - x) * 0.58 };
  const barX = tower.x + tower.width + 12;
  const room = width - barX - FIGURE;
  // Where RSS is drawn, the longest bar leaves room for the break in its outline.
  const longest = max(regions, (it) =>
    residency.rss ? (it.rss * room) / Math.max(1, room - 16) : it.size,
  );
  const scale = room / Math.max(LEAST_FULL, longest ?? 0);
  let y = drawHead(drawing, step, width);
  if (regions.length === 0) {
    drawing.text(
      'regions:none',
      step.process ? 'It has no VMA yet.' : 'There is no process yet.',
      MARGIN,
      y + 14,
      { look: 'faint' },
    );
    return drawing.scene(width, y + 30);
  }
  const faint = { size: 11, look: 'faint' };
  const shares = residency.sharing && regions.some(({ rss, uss }) => rss > uss);
  drawing.text(
    'regions:high',
    ['High addresses. Grey maps a file. Dark is writable.', 'High addresses. Grey is a file.'],
    tower.x,
    y + 8,
    { ...faint, room: tower.width },
  );
  drawing.text(
    'regions:bars',
    !residency.rss
      ? 'Size'
      : shares
        ? ['In RAM, out of its size. Pale is shared.', 'In RAM. Pale is shared.', 'Pale is shared']
        : ['In RAM, out of its size', 'In RAM'],
    barX,
    y + 8,
    { ...faint, room: width - barX },
  );
  const height = regions.length > 10 ? ROW : 1.4 * ROW;
  y += 23;
  for (const [at, region] of [...regions.entries()].reverse()) {
    const box = { ...tower, y, height };
    drawRegion(drawing, step, region, box);
    drawBar(drawing, step, region, { ...box, x: barX, width: room }, scale);
    y += height + 1;
    if (growth?.start === region.start) {
      drawGrowth(drawing, region, growth.size, { ...tower, y, height: GROWN });
      y += GROWN + 1;
    }
    if (!narrow)
      drawing.text(`${regionKey(region)}:start`, hex(region.start), x - 8, y - 6, {
        size: 10,
        look: 'mono faint',
        anchor: 'end',
      });
    const below = regions[at - 1];
    const gap = below ? region.start - below.end : 0n;
    if (overrun && overrun.address < region.start && overrun.address >= (below?.end ?? 0n)) {
      drawOverrun(drawing, overrun, { ...tower, y, height: OVERRUN });
      y += OVERRUN + 4;
    }
    if (below && gap >= WIDE_GAP) drawGap(drawing, below, region, { ...tower, y, height: BREAK });
    y += gap >= WIDE_GAP ? BREAK : gap > 0n ? 4 : 0;
  }
  return drawing.scene(width, y + 4);
}
