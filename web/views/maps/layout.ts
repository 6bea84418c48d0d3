// Each address space as a line from low addresses to high, to scale, and as the text of /proc/PID/maps.

import { range, sum } from 'd3-array';
import { formatRights } from '../../../lib/scenario/index.ts';
import { count, hex, number } from '../../../lib/text/index.ts';
import { PAGE_SIZE, VM_FLAG } from '../../../wasm/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { Drawing, described, middleOf } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import type { Metrics } from '../../stage/metrics.ts';
import { type Box, overlap, type Scene } from '../../stage/scene.ts';
import { moreNode } from '../../stage/shapes.tsx';
import { textWidth } from '../../stage/text.ts';
import { vmaFacts } from '../common/facts.ts';
import {
  isOmitted,
  type Omitted,
  type ShownProcess,
  type ShownVma,
  shown,
} from '../common/processes.ts';
import type { MapsCapture, MapsStep } from './capture.ts';

const [TEXT, BAR, MARGIN] = [15, 44, 8];
/** A longer range is cut short, and drawn as this many pages. */
const [LONGEST, CUT, END] = [16, 3, 1];
const [WIDEST_PAGE, COLUMN] = [84, 46];

function size(bytes: number): string {
  const power = [4, 3, 2].find((it) => bytes >= 1024 ** it) ?? 1;
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${' KMGT'[power]}iB`;
}

/** As Linux writes it, less the device and inode. */
export function mapsLine({ start, end, flags, file, pgoff, heap }: ShownVma): string {
  const digits = (value: bigint): string => value.toString(16).padStart(8, '0');
  const path = file || (flags & VM_FLAG.shared ? '/dev/zero (deleted)' : '');
  const known = heap ? '[heap]' : flags & VM_FLAG.growsdown ? '[stack]' : '';
  return `${digits(start)}-${digits(end)} ${formatRights(flags)} ${digits(path ? pgoff * PAGE_SIZE : 0n)} ${path || known}`.trimEnd();
}

/** What smaps says of a VMA, in kB. */
export function smapsOf({ smaps, residency }: MapsCapture, { id, start, end }: ShownVma): string[] {
  const { rss = 0, pss = 0, swap = 0 } = smaps.get(id) ?? {};
  const kB = (bytes: number, known = true): string =>
    known ? number(Math.floor(bytes / 1024)) : '?';
  return [
    kB(Number(end - start)),
    kB(rss, residency.rss),
    kB(pss, residency.sharing),
    kB(swap, residency.rss),
  ];
}

export const SMAPS_HEADS = ['Size', 'Rss', 'Pss', 'Swap'];

/** A line of maps for each VMA, with its figures from smaps beside it, or on a phone under it. Returns where it ends. */
function drawListing(
  drawing: Drawing,
  step: MapsStep,
  { pid, areas }: ShownProcess,
  top: number,
  width: number,
): number {
  const vmas = shown(areas);
  if (vmas.length === 0) return top + TEXT;
  const [narrow, style] = [width < 470, { size: 11, look: 'faint' }];
  const room = width - 2 * MARGIN - (narrow ? 0 : SMAPS_HEADS.length * COLUMN);
  const cells = (key: string, texts: readonly string[], y: number, look: string): void => {
    for (const [at, text] of texts.entries())
      drawing.text(
        `${key}:${at}`,
        [text, '…'],
        width - MARGIN - (texts.length - 1 - at) * COLUMN,
        y + TEXT / 2,
        { size: 11, look, anchor: 'end', room: COLUMN - 3 },
      );
  };
  drawing.text(
    `maps:of:${pid}`,
    ['The same, in /proc/PID/smaps, with sizes in kB:', 'In smaps, in kB:'],
    MARGIN,
    top + TEXT / 2,
    {
      ...style,
      room: width - 2 * MARGIN - SMAPS_HEADS.length * COLUMN,
    },
  );
  cells(`smaps:of:${pid}`, SMAPS_HEADS, top, 'faint');
  let y = top + TEXT;
  for (const vma of vmas) {
    drawing.text(`maps:${vma.id}`, mapsLine(vma), MARGIN, y + TEXT / 2, {
      ...{ size: 11, look: 'mono', room },
      tip: 'A line of /proc/PID/maps: addresses, permissions (p is private, s shared), offset in the file, and the file.',
    });
    y += narrow ? TEXT - 2 : 0;
    cells(`smaps:${vma.id}`, smapsOf(step, vma), y, 'mono');
    y += TEXT;
  }
  return y;
}

export const mappedKey = (id: number): string => `mapped:${id}`;

interface Piece {
  readonly area: ShownVma | Omitted | undefined;
  /** In pages, as drawn. */
  readonly length: number;
  readonly bytes: number;
}

function piecesOf({ areas }: ShownProcess): Piece[] {
  const piece = (area: Piece['area'], bytes: bigint): Piece => {
    const length = Number(bytes / PAGE_SIZE);
    return { area, bytes: Number(bytes), length: length > LONGEST ? CUT : length };
  };
  return areas.flatMap((area, at) => {
    if (isOmitted(area)) return [{ area, bytes: 0, length: END }];
    const before = areas[at - 1];
    const gap = before && !isOmitted(before) ? area.start - before.end : 0n;
    return [...(gap > 0n ? [piece(undefined, gap)] : []), piece(area, area.end - area.start)];
  });
}

function drawVma(drawing: Drawing, vma: ShownVma, box: Box, unit: number): void {
  const { id, pid, name, flags, start, end } = vma;
  const may =
    flags & VM_FLAG.write ? 'writable' : flags & VM_FLAG.read ? 'read-only' : formatRights(flags);
  const pagesLong = Number((end - start) / PAGE_SIZE);
  drawing.box(
    mappedKey(id),
    { ...box, x: box.x + 1.5, width: box.width - 3 },
    {
      pid,
      look: flags & VM_FLAG.write ? 'solid' : 'pale',
      lines: [
        { says: [name, ''], size: 12, look: 'mono strong', y: 13 },
        {
          says: [`${count(pagesLong, 'page')}, ${may}`, may, formatRights(flags), ''],
          size: 11,
          y: 28,
        },
      ],
      standsFor: keys.vma(id),
      facts: () => vmaFacts(vma),
      ...described(`VMA ${name}: ${mapsLine(vma)}`),
    },
  );
  if (pagesLong <= LONGEST && unit >= 6)
    drawing.path(
      `${mappedKey(id)}:pages`,
      { x: box.x, y: box.y + BAR + 4 },
      range(1, pagesLong)
        .map((page) => `M${page * unit},0v4`)
        .join(''),
      'rule',
    );
}

/** An address is written where a VMA starts or ends, as far as there is room. */
function drawAddress(drawing: Drawing, pid: number, address: bigint, x: number, y: number): void {
  const key = `address:${pid}:${address}`;
  if (drawing.find(key)) return;
  drawing.path(key, { x, y }, 'M0,0v8', 'rule inked');
  const width = textWidth(hex(address), 10);
  const box = { x: x - width / 2 - 3, y: y + 10, width: width + 6, height: 10 };
  if (box.x >= 0 && !drawing.nodes.some((it) => it.kind === 'text' && overlap(it, box)))
    drawing.text(`${key}:digits`, hex(address), x, y + 15, {
      size: 10,
      look: 'mono faint',
      anchor: 'middle',
    });
}

function drawLine(drawing: Drawing, process: ShownProcess, y: number, width: number): void {
  const { pid } = process;
  const pieces = piecesOf(process);
  const [left, right] = [MARGIN + 38, width - MARGIN - 38];
  // With pages to spare, so that a mapping can be added and nothing moves.
  const unit = Math.min(
    WIDEST_PAGE,
    (right - left) /
      Math.max(
        7,
        sum(pieces, ({ length }) => length),
      ),
  );
  const axis = y + BAR + 4;
  drawing.arrow(
    `axis:${pid}`,
    [
      { x: MARGIN, y: axis },
      { x: width - MARGIN, y: axis },
    ],
    { look: 'inked' },
  );
  if (pieces.length === 0)
    drawing.text(`empty:${pid}`, 'no VMAs: every address is free', left, y + BAR / 2, {
      look: 'faint',
    });
  let x = left;
  for (const [at, { area, length, bytes }] of pieces.entries()) {
    const box = { x, y, width: length * unit, height: BAR };
    if (!area)
      drawing.text(
        `free:${pid}:${at}`,
        [`${size(bytes)} free`, 'free', ''],
        middleOf(box).x,
        middleOf(box).y,
        {
          size: 11,
          look: 'faint',
          anchor: 'middle',
          room: box.width - 4,
          tip:
            bytes > LONGEST * Number(PAGE_SIZE)
              ? 'Cut short: it is far longer than this.'
              : undefined,
        },
      );
    else if (isOmitted(area))
      drawing.add(
        moreNode({
          key: `more:map:${pid}:${at}`,
          hidden: area.hidden,
          noun: 'VMAs',
          leadsTo: area.pin,
          ...box,
        }),
      );
    else {
      drawVma(drawing, area, box, unit);
      drawAddress(drawing, pid, area.start, x, axis);
      drawAddress(drawing, pid, area.end, x + box.width, axis);
    }
    x += box.width;
  }
}

export function layOutMaps(step: MapsStep, metrics: Metrics): Scene {
  const { processes, views, residency } = step;
  const drawing = new Drawing();
  const width = Math.min(metrics.width, 620);
  const all = shown(processes);
  // Beside another picture, several processes have room only for their figures.
  const brief = all.length > 1 && views.includes('memory');
  let y = 4;
  for (const process of all) {
    const { name, pid, rss, pss } = process;
    const figures = residency.rss
      ? `RSS ${size(rss * Number(PAGE_SIZE))}${residency.sharing ? `, PSS ${size(pss)}` : ''}`
      : 'RSS is not known';
    const title = drawing.text(
      `map:${pid}`,
      [brief ? name : `${name}'s address space`, name],
      MARGIN,
      y + 9,
      { size: 13, look: 'title', pid, room: width / 2 - MARGIN },
    );
    drawing.text(`map:${pid}:figures`, figures, MARGIN + Math.max(title.width, 40) + 10, y + 9, {
      size: 12,
      look: 'faint',
      ...described(`${name}: ${figures}. ${GLOSSARY.RSS} ${GLOSSARY.PSS}`),
    });
    y += brief ? 22 : 26;
    if (brief) continue;
    drawLine(drawing, process, y, width);
    y = drawListing(drawing, step, process, y + BAR + 36, width) + 8;
  }
  return drawing.scene(width, y);
}
