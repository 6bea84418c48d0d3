// Two CPUs face each other, with the locks between them and the page that both are after below.

import { commandAtLine, isWaiting, stanceOf } from '../../narration/stands.ts';
import { type BoxLine, Drawing, described } from '../../stage/drawing.tsx';
import { modestWidth } from '../../stage/metrics.ts';
import type { Picture } from '../../stage/picture.ts';
import type { Box, Scene } from '../../stage/scene.ts';
import { wordingFor } from '../../stage/text.ts';
import { defined } from '../common/focus.ts';
import type { RaceCapture, Racer, RaceStep } from './capture.ts';
import { drawLocks, lockKey, ROW, ROWS } from './locks.ts';
import { drawMemory, frameKey, MEMORY_HEIGHT, PTE_KEY, SLOT_KEY, tlbKey } from './memory.ts';

const [MARGIN, BETWEEN] = [6, 10];
const cpuKey = (cpu: number): string => `race:cpu:${cpu}`;

/** Users matter only where there is a secret to keep. */
function usersOf({ uid, pid }: Racer, { secrets, owner, xuidCheck }: RaceStep): BoxLine[] {
  if (secrets.length === 0 || uid === undefined) return [];
  const xuid = owner?.pid === pid ? owner.xuid : uid;
  return defined([
    { says: `uid ${uid}`, look: 'strong' },
    xuidCheck && { says: `xuid ${xuid}`, look: 'strong' },
  ]);
}

function drawCpu(drawing: Drawing, racer: Racer, step: RaceStep, box: Box, scenario: string): void {
  const { cpu, name, pid, stance } = racer;
  const [state, line] = [stanceOf(racer), commandAtLine(scenario, racer.line)];
  // A deadlock's cycle passes through the box's edge.
  const command = wordingFor([line, line.split(' ')[0] ?? ''], box.width - 24, 10.5, 'mono');
  drawing.box(cpuKey(cpu), box, {
    look: stance === 'none' ? 'empty' : 'pale',
    layer: 'inner',
    radius: 10,
    pid: pid || undefined,
    lines: [
      { says: `CPU ${cpu}`, size: 17, look: 'strong' },
      name !== '' && { says: [name, name.replace('the ', '')], size: 13, look: 'strong' },
      line !== '' && { says: command, size: 10.5, look: 'mono faint' },
      ...usersOf(racer, step),
      {
        says: [state, state.replace(/^(in|waits for) (the )?| for a lock/, '')],
        look: isWaiting(racer) ? 'tinted alarmed strong' : 'faint',
      },
    ],
    ...described(`CPU ${cpu}${name && `, ${name}`}: ${state}.`),
  });
}

function layOut(step: RaceStep, width: number, scenario: string): Scene {
  const drawing = new Drawing();
  const [cpuWidth, lockWidth] = width < 470 ? [76, 106] : [140, 156];
  const at = (x: number, across: number): Box => ({
    x,
    y: MARGIN,
    width: across,
    height: ROWS * ROW,
  });
  const [left, right] = [at(MARGIN, cpuWidth), at(width - MARGIN - cpuWidth, cpuWidth)];
  const column = at((width - lockWidth) / 2, lockWidth);
  for (const [side, racer] of step.racers.entries())
    drawCpu(drawing, racer, step, side === 0 ? left : right, scenario);
  drawLocks(drawing, step.racers, [left, right], column);
  const below = MARGIN + ROWS * ROW + BETWEEN;
  drawMemory(drawing, step, [left, column, right], width, below);
  return drawing.scene(width, below + MEMORY_HEIGHT + MARGIN);
}

export default {
  layOut: (step, metrics, { run }) => layOut(step, modestWidth(metrics), run.text),
  emphasise({ event, racers }) {
    const actor = racers.find(({ acting }) => acting);
    return {
      active: defined([
        'waiter' in event && lockKey(event.lock.serial),
        /^pte_|_mapped$|^page_fault$|^fault_retry$/.test(event.kind) && PTE_KEY,
        event.kind === 'page_written' && SLOT_KEY,
        event.kind === 'tlb_hit' && actor && tlbKey(actor.cpu),
        'frame' in event && frameKey(event.frame.pfn),
        actor && cpuKey(actor.cpu),
      ]),
    };
  },
} satisfies Picture<RaceCapture>;
