// Under the CPUs: the ways from the page to a frame, by its PTE and by each CPU's TLB.

import { number } from '../../../lib/text/index.ts';
import type { FrameRecord } from '../../../wasm/index.ts';
import { bottomOf, type Drawing, described, topOf } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import type { Box, Point } from '../../stage/scene.ts';
import { isLost, type Racer, type RaceStep } from './capture.ts';

const [CELL, LANE, FRAME] = [40, 40, 62];
export const MEMORY_HEIGHT = CELL + LANE + FRAME;
export const [PTE_KEY, SLOT_KEY] = ['race:pte', 'race:slot'];
export const tlbKey = (cpu: number): string => `race:tlb:${cpu}`;
export const frameKey = (pfn: number): string => `race:${keys.frame(pfn)}`;

const isStale = ({ cached }: Racer, { entry }: RaceStep): boolean =>
  cached !== undefined && !(entry?.present && entry.pfn === cached.pfn);

/** What there is to say of a frame, and its look. */
function stateOf(frame: FrameRecord, step: RaceStep): [says: string[], look: string] {
  const fresh = step.racers.find((it) => it.newPage === frame.pfn);
  if (frame.free) return [['free'], 'free'];
  if (isLost(frame) && step.event.kind !== 'frame_free')
    return [['lost: no PTE', 'lost'], 'alarmed pale'];
  if (step.secrets.includes(frame.value) && step.counters.secrets_leaked > 0)
    return [['secret: LEAKED', 'LEAKED'], 'alarmed pale'];
  if (step.secrets.includes(frame.value)) return [['a secret'], 'warned pale'];
  if (frame.mapcount > 0 || frame.use === 'zero') return [['mapped'], 'inked'];
  if (frame.writeback) return [['being saved', 'saving'], 'inked'];
  if (fresh && frame.list === 'none')
    return [[`CPU ${fresh.cpu}'s, unmapped`, `CPU ${fresh.cpu}'s`], 'unfilled inked'];
  return [['unmapped'], 'unfilled inked'];
}

function drawCell(
  drawing: Drawing,
  key: string,
  box: Box,
  title: string[],
  says: string,
  look: string,
): void {
  drawing.box(key, box, {
    look,
    lines: [
      { says: title, size: 10.5, look: 'faint' },
      { says, size: 13, look: 'strong' },
    ],
    ...described(`${title[0]}: ${says}.`),
  });
}

function drawStores(drawing: Drawing, step: RaceStep, width: number, y: number): void {
  const { frames, slot } = step;
  const places = frames.length + Number(slot !== undefined);
  const pitch = Math.min(140, width / Math.max(1, places));
  const boxAt = (place: number): Box => ({
    x: width / 2 + (place - places / 2) * pitch + 8,
    y,
    width: pitch - 16,
    height: FRAME,
  });
  const linesOf = (title: string[], value: string, state: string[]) => [
    { says: title, size: 11, look: 'faint' },
    { says: [`holds ${value}`, value], size: 16, look: 'strong' },
    { says: state, size: 11 },
  ];
  for (const [place, frame] of frames.entries()) {
    const [says, look] = stateOf(frame, step);
    const title = `frame ${frame.pfn}`;
    drawing.box(frameKey(frame.pfn), boxAt(place), {
      look,
      lines: linesOf([title], String(frame.value), says),
      standsFor: keys.frame(frame.pfn),
      ...described(`Frame ${frame.pfn} holds ${number(frame.value)}: ${says[0]}.`),
    });
  }
  if (!slot) return;
  const writing = frames.some(({ pfn, writeback }) => writeback && pfn === slot.pfn);
  const value = slot.stored || writing ? String(slot.value) : 'nothing';
  const state = writing ? 'being written' : slot.stored ? 'on the disk' : 'not written';
  drawing.box(SLOT_KEY, boxAt(frames.length), {
    look: 'disk inked',
    radius: 14,
    lines: linesOf([`swap slot ${slot.slot}`, 'swap'], value, [state]),
    ...described(`Swap slot ${slot.slot} holds ${value}.`),
  });
}

/** `boxes` are those of the left CPU, the locks and the right CPU, whose columns go on down. */
export function drawMemory(
  drawing: Drawing,
  step: RaceStep,
  boxes: readonly [Box, Box, Box],
  width: number,
  y: number,
): void {
  const { racers, entry, page } = step;
  const cellOf = ({ x, width: across }: Box): Box => ({ x, y, width: across, height: CELL });
  drawStores(drawing, step, width, y + CELL + LANE);
  function point(from: string, start: Point, to: string, shift: number, look: string): void {
    const target = drawing.find(to);
    if (!target) return;
    const end = { x: topOf(target).x + shift * target.width, y: target.y };
    drawing.arrow(`${from}:arrow`, [start, end], { from, to, curve: 'down', look });
  }

  const pte = cellOf(boxes[1]);
  const present = entry?.present ? `frame ${entry.pfn}` : undefined;
  const says = present ?? (entry?.swapped ? `swap slot ${entry.swapSlot}` : 'empty');
  const titles = page ? [`PTE for ${page}`, 'PTE'] : ['PTE'];
  drawCell(drawing, PTE_KEY, pte, titles, says, entry ? 'inked' : 'empty');
  if (entry?.present) point(PTE_KEY, bottomOf(pte), frameKey(entry.pfn), 0, 'inked');
  else point(PTE_KEY, bottomOf(pte), SLOT_KEY, 0, 'inked dashed');

  for (const [side, racer] of racers.entries()) {
    const { cpu, cached } = racer;
    const [box, stale] = [cellOf(boxes[side === 0 ? 0 : 2]), isStale(racer, step)];
    const title = `CPU ${cpu}'s TLB`;
    const look = stale ? 'alarmed' : 'inked';
    drawCell(
      drawing,
      tlbKey(cpu),
      box,
      stale ? [`${title}: stale`, 'stale TLB'] : [title, 'TLB'],
      cached ? `frame ${cached.pfn}` : 'empty',
      cached ? look : 'empty',
    );
    if (cached)
      point(tlbKey(cpu), bottomOf(box), frameKey(cached.pfn), side === 0 ? -0.3 : 0.3, look);
  }
}
