// The row of PTEs: what each page's entry names, and its accessed bit.
import { group } from 'd3-array';
import { commandAddress } from '../../../lib/timeline/index.ts';
import { type BoxLine, type Drawing, described, middleOf } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import type { Box } from '../../stage/scene.ts';
import { blockKey } from '../common/disk.ts';
import { pageFacts } from '../common/facts.ts';
import { defined } from '../common/focus.ts';
import { type PlacedPage, pagesOf, shown } from '../common/processes.ts';
import { describeEntry } from '../common/words.ts';
import type { ReclaimStep } from './capture.ts';
import { pteKey } from './words.ts';

export const PTES_HEIGHT = 84;
const [PAD, BETWEEN, NARROWEST, WIDEST] = [5, 8, 69, 96];

/** Those of the step's page come first, then those in use. */
function choose(step: ReclaimStep, room: number): PlacedPage[] {
  const { event, command } = step;
  const all = pagesOf({ processes: step.processes ?? [] });
  function rank({ process, address, entry }: PlacedPage): number {
    if ('address' in event && event.task.pid === process.pid && event.address === address) return 0;
    if (
      'frame' in event &&
      (entry?.present
        ? entry.pfn === event.frame.pfn
        : entry?.swapped && entry.swapSlot === event.frame.swapSlot)
    )
      return 1;
    if (command?.pid === process.pid && commandAddress(command) === address) return 2;
    return entry ? 3 : 4;
  }
  const kept = new Set(all.toSorted((a, b) => rank(a) - rank(b)).slice(0, room));
  return all.filter((it) => kept.has(it));
}

function linesOf({ entry }: PlacedPage, cleared: boolean): BoxLine[] {
  if (entry?.swapped)
    return [
      { says: 'in swap', size: 10 },
      { says: `slot ${entry.swapSlot}`, size: 11.5, look: 'strong' },
    ];
  if (!entry?.present) return ['not', 'present'].map((says) => ({ says, size: 10, look: 'faint' }));
  const bit = cleared ? '1, now 0' : entry.young ? '1' : '0';
  return [
    { says: [`frame ${entry.pfn}`, `#${entry.pfn}`], size: 11.5, look: 'strong' },
    {
      says: [`accessed: ${bit}`, `accessed: ${Number(entry.young)}`],
      size: 10,
    },
  ];
}

function drawPte(drawing: Drawing, page: PlacedPage, { event }: ReclaimStep, box: Box): void {
  const { process, address, entry, name, vma } = page;
  const key = pteKey(process.pid, address);
  const cleared =
    event.kind === 'pte_aged' && event.young && pteKey(event.task.pid, event.address) === key;
  const index = name.slice(name.lastIndexOf('['));
  drawing.text(`${key}:name`, [name, index], middleOf(box).x, box.y - 11, {
    size: 10,
    look: 'mono faint',
    anchor: 'middle',
    room: box.width + 2,
  });
  drawing.box(key, box, {
    radius: 6,
    pid: process.pid,
    look: !entry?.present ? 'unfilled' : entry.young ? 'solid' : 'pale',
    lines: linesOf(page, cleared),
    standsFor: keys.page(process.pid, address),
    subject: { process: process.name, page: name },
    facts: () => pageFacts(page),
    related: () =>
      defined([
        entry?.present && keys.frame(entry.pfn),
        entry?.swapped && blockKey('', entry.swapSlot),
      ]),
    ...described(
      `${process.name}'s PTE for ${name}: ${describeEntry(entry, vma)}${entry?.present ? `; accessed bit ${Number(entry.young)}` : ''}`,
    ),
  });
}

export function drawPtes(
  drawing: Drawing,
  step: ReclaimStep,
  { x, y, width }: Omit<Box, 'height'>,
): void {
  const mapping = shown(step.processes ?? []).filter(({ vmas }) => vmas > 0).length;
  const free = width - mapping * (2 * PAD + BETWEEN) + BETWEEN;
  const pages = choose(step, Math.floor(free / NARROWEST));
  if (pages.length === 0) {
    drawing.box(
      'ptes',
      { x, y, width, height: PTES_HEIGHT },
      {
        look: 'empty',
        layer: 'backdrop',
        radius: 10,
        lines: [{ says: 'no process maps a page', look: 'faint' }],
      },
    );
    return;
  }
  const pitch = Math.min(WIDEST, free / pages.length);
  let left = x;
  for (const [process, own] of group(pages, (it) => it.process)) {
    const { pid, name } = process;
    const box = { x: left, y, width: own.length * pitch + 2 * PAD - 4, height: PTES_HEIGHT };
    drawing.box(`owner:${pid}`, box, {
      look: 'tint',
      layer: 'outer',
      radius: 10,
      pid,
      standsFor: keys.process(pid),
    });
    drawing.text(`owner:${pid}:name`, name, left + 8, y + 12, {
      size: 13.5,
      look: 'title',
      pid,
      room: box.width - 12,
    });
    for (const [place, page] of own.entries())
      drawPte(drawing, page, step, {
        x: left + PAD + place * pitch,
        y: y + 39,
        width: pitch - 4,
        height: 38,
      });
    left += box.width + BETWEEN + 4;
  }
}
