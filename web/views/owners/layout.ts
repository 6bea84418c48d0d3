// A frame's way from one process to the next: down into the free frames, and up through the kernel,
// which may wipe it.

import { scaleLinear } from 'd3-scale';
import { count, duration } from '../../../lib/text/index.ts';
import type { FrameRecord } from '../../../wasm/index.ts';
import { bottomOf, Drawing, described, middleOf } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Box, Node, Point, Scene } from '../../stage/scene.ts';
import { textWidth } from '../../stage/text.ts';
import { joined } from '../../ui/tables/table.ts';
import type { Holding, OwnersStep } from './capture.ts';
import { CARD, cardNode } from './card.tsx';
import { checkOf, readingOf, type Tag, uidTag } from './check.ts';

const [PAD, PROCESS, KERNEL, FREE, APART] = [8, 142, 98, 112, 18];
const KERNEL_TOP = 4 + PROCESS + APART;
const FREE_TOP = KERNEL_TOP + KERNEL + APART;
const TIME_TOP = FREE_TOP + FREE + 8;

export const cardKey = ({ pfn }: FrameRecord): string => `card:${pfn}`;

/** One colour for root, and one for everybody else. The words tell those apart. */
const tagLook = (uid: number | undefined): string =>
  uid === undefined ? 'empty' : uid === 0 ? 'inked solid' : 'hue-3 solid';

function drawTag(
  drawing: Drawing,
  key: string,
  { says, uid }: Tag,
  x: number,
  y: number,
  size = 10.5,
): Node {
  const box = { x, y, width: textWidth(says, size, 'bold') + 12, height: size + 7 };
  return drawing.box(key, box, {
    radius: box.height / 2,
    look: tagLook(uid),
    lines: [{ says, size, look: 'strong' }],
  });
}

function drawCard(
  drawing: Drawing,
  frame: FrameRecord,
  { event, secrets }: OwnersStep,
  at: Point,
  width = CARD.width,
): Node {
  const wiped =
    event.kind === 'frame_cleared' && event.frame.pfn === frame.pfn ? event.old : undefined;
  const secretOf = secrets.find(({ value }) => value === (wiped ?? frame.value))?.uid;
  // A frame that two processes share is drawn in both.
  const key = drawing.find(cardKey(frame)) ? `${cardKey(frame)}:${at.x}` : cardKey(frame);
  return drawing.add(cardNode({ key, frame, secretOf, wiped, ...at, ...CARD, width }));
}

function drawProcess(drawing: Drawing, process: Holding, step: OwnersStep, box: Box): void {
  const { pid, name, uid, xuid, nozero, frames } = process;
  const key = `holder:${pid}`;
  drawing.box(key, box, {
    look: 'tint',
    layer: 'outer',
    radius: 10,
    pid,
    standsFor: keys.process(pid),
    spoken: `Process ${name}, with uid ${uid} and xuid ${xuid}`,
  });
  const tag = drawTag(
    drawing,
    `${key}:uid`,
    uidTag(name, uid),
    box.x + box.width - textWidth(`uid ${uid}`, 10.5, 'bold') - 12 - PAD,
    box.y + 6,
  );
  drawing.text(`${key}:name`, name, box.x + PAD + 2, box.y + 15, {
    size: 14,
    look: 'title',
    pid,
    room: tag.x - box.x - PAD - 4,
  });
  const notes = joined(', ', nozero && 'MAP_NOZERO', xuid !== uid && `xuid ${xuid}`);
  drawing.text(
    `${key}:notes`,
    [
      notes.replace('MAP_NOZERO', 'MAP_NOZERO: "do not wipe"'),
      notes,
      notes.replace('MAP_NOZERO', 'nozero'),
    ],
    box.x + PAD + 2,
    box.y + 32,
    { size: 10.5, look: 'faint', room: box.width - 2 * PAD },
  );
  const room = Math.max(1, Math.floor((box.width - PAD) / (CARD.width + PAD)));
  for (const [at, { frame }] of frames.slice(0, room).entries())
    drawCard(drawing, frame, step, { x: box.x + PAD + at * (CARD.width + PAD), y: box.y + 46 });
  const reading = readingOf(step);
  if (reading?.pid !== pid) return;
  const says = reading.leak
    ? [`LEAK: reads ${reading.frame.value}`, 'LEAK']
    : [`reads ${reading.frame.value}`];
  drawing.box(
    'reading',
    {
      x: box.x + PAD,
      y: box.y + PROCESS - 26,
      width: Math.min(150, box.width - 2 * PAD),
      height: 22,
    },
    {
      radius: 11,
      layer: 'marker',
      look: reading.leak ? 'alarmed solid' : 'token',
      lines: [{ says, look: 'strong' }],
      spoken: `${name} ${says[0]}`,
    },
  );
}

function drawComparison(
  drawing: Drawing,
  [left, right]: readonly [Tag, Tag],
  x: number,
  y: number,
): void {
  const first = drawTag(
    drawing,
    'check:left',
    left,
    x + Math.max(0, textWidth(left.of, 10, 'text') - textWidth(left.says, 13, 'bold') - 12),
    y,
    13,
  );
  const sign = { x: first.x + first.width + 8, y: y + 10 };
  const same = left.uid === right.uid;
  drawing.path(
    `check:${same}`,
    sign,
    `M0,-3h14M0,3h14${same ? '' : 'M11,-9l-8,18'}`,
    `rule heavy ${same ? 'spared' : 'alarmed'}`,
  );
  const second = drawTag(drawing, 'check:right', right, sign.x + 22, y, 13);
  drawing.text('check:left:of', left.of, first.x + first.width, y - 8, {
    size: 10,
    look: 'faint',
    anchor: 'end',
    spoken: `${left.of}, ${left.says}, is ${same ? 'the same as' : 'not'} that of ${right.of}, ${right.says}`,
  });
  drawing.text('check:right:of', right.of, second.x, y - 8, { size: 10, look: 'faint', room: 90 });
}

function drawKernel(drawing: Drawing, step: OwnersStep, box: Box): void {
  const { passing, event, ownerCheck, xuidCheck } = step;
  const check = checkOf(step);
  drawing.box('kernel', box, { look: 'well', layer: 'backdrop', radius: 10 });
  drawing.text('kernel:name', 'The kernel', box.x + PAD + 2, box.y + 12, { look: 'strong faint' });
  let right = box.x + box.width - PAD;
  for (const [name, on] of [
    ['xuid', xuidCheck],
    ['owner', ownerCheck],
  ] as const) {
    const says = `${name} check ${on ? 'on' : 'off'}`;
    const width = textWidth(says, 11, 'bold') + 14;
    right -= width;
    drawing.box(
      `switch:${name}`,
      { x: right, y: box.y + 5, width, height: 18 },
      {
        radius: 9,
        look: on ? 'spared solid' : 'empty',
        lines: [{ says, size: 11, look: on ? 'strong' : 'faint' }],
        ...described(`The ${says}. It is part of a proposal that Linux never took.`),
      },
    );
    right -= 4;
  }
  const card = passing && drawCard(drawing, passing, step, { x: box.x + PAD, y: box.y + 27 });
  const receiver = 'task' in event && drawing.find(`holder:${event.task.pid}`);
  if (card && receiver && check)
    drawing.arrow('handover', [{ x: middleOf(receiver).x, y: box.y }, bottomOf(receiver)], {
      look: 'inked bold',
    });
  if (!check) return;
  const x = box.x + CARD.width + 2 * PAD + 8;
  const room = box.x + box.width - x - PAD;
  if (check.tags) drawComparison(drawing, check.tags, x, box.y + 44);
  else drawing.text('check:reason', check.reason, x, box.y + 46, { size: 12.5, room });
  drawing.text('check:result', check.result, x, box.y + 80, {
    size: 13.5,
    look: `strong tinted ${check.tone}`,
    room,
    spoken: check.result || undefined,
  });
}

function drawFree(drawing: Drawing, step: OwnersStep, box: Box): void {
  drawing.box('free', box, { look: 'panel', layer: 'backdrop', radius: 10 });
  const says =
    step.free.length > 0
      ? ['Free frames, not erased. The first is handed out next', 'Free frames, not erased']
      : ['Free frames'];
  drawing.text('free:name', says, box.x + PAD + 2, box.y + 12, {
    look: 'strong faint',
    room: box.width - 16,
  });
  const room = Math.floor((box.width - PAD) / (CARD.width + PAD));
  for (const [at, frame] of step.free.slice(0, room).entries()) {
    const card = drawCard(drawing, frame, step, {
      x: box.x + PAD + at * (CARD.width + PAD),
      y: box.y + 26,
    });
    drawTag(
      drawing,
      `tag:${frame.pfn}`,
      uidTag('', frame.tagged ? frame.owner : undefined),
      card.x + 4,
      card.y + CARD.height - 2,
    );
  }
}

/** A block of time for each clear, and an outline for each that was skipped. */
function drawTime(drawing: Drawing, { counters, clearNs }: OwnersStep, width: number): void {
  const rows = [
    ['All wipes so far', counters.pages_cleared, 'inked solid'],
    ['Saved by skips', counters.clears_skipped, 'spared unfilled'],
  ] as const;
  const length = scaleLinear(
    [0, Math.max(12, counters.pages_cleared, counters.clears_skipped)],
    [0, width - 200],
  );
  for (const [at, [name, times, look]] of rows.entries()) {
    const y = TIME_TOP + at * 17;
    drawing.text(`time:${at}`, name, 108, y + 6, {
      size: 11,
      look: 'faint',
      anchor: 'end',
    });
    if (times > 0)
      drawing.box(
        `time:${at}:bar`,
        { x: 114, y, width: Math.max(1, length(times)), height: 12 },
        { look, radius: 1, grows: true },
      );
    drawing.text(`time:${at}:sum`, duration(times * clearNs), 120 + length(times), y + 6, {
      size: 11,
      spoken: `${name}: ${duration(times * clearNs)}, for ${count(times, 'frame')}`,
    });
  }
}

export function layOutOwners(step: OwnersStep, metrics: Metrics): Scene {
  const drawing = new Drawing();
  const width = Math.min(metrics.width, 600);
  const wide = { x: 4, width: width - 8 };
  const pitch = (wide.width + PAD) / 3;
  for (const [at, process] of step.processes.entries())
    drawProcess(drawing, process, step, {
      x: 4 + at * pitch,
      y: 4,
      width: pitch - PAD,
      height: PROCESS,
    });
  drawKernel(drawing, step, { ...wide, y: KERNEL_TOP, height: KERNEL });
  drawFree(drawing, step, { ...wide, y: FREE_TOP, height: FREE });
  drawTime(drawing, step, width);
  return drawing.scene(width, TIME_TOP + 36);
}
