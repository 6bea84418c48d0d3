// Reclaim, from top to bottom: the PTEs, the LRU lists in RAM, and the disk.

import type { View } from '../../../lib/lesson/index.ts';
import { count, duration } from '../../../lib/text/index.ts';
import { GLOSSARY } from '../../narration/glossary.ts';
import { stack } from '../../stage/compose.ts';
import { bottomOf, Drawing, middleOf, topOf } from '../../stage/drawing.tsx';
import { dropping } from '../../stage/edges.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Surroundings } from '../../stage/picture.ts';
import { type Box, type Node, overlap, type Point, type Scene } from '../../stage/scene.ts';
import { captionNode } from '../../stage/shapes.tsx';
import { textWidth } from '../../stage/text.ts';
import { homeOf } from '../common/disk.ts';
import { DISK_HEIGHT, drawDisk, drawTransfer } from '../common/disk-drawing.ts';
import { defined } from '../common/focus.ts';
import { pagesOf } from '../common/processes.ts';
import { isOom, type ReclaimCapture, type ReclaimStep, showsLists } from './capture.ts';
import { drawFence, drawFences, fenceTitle } from './fences.ts';
import { drawLyingGauge, drawUprightGauge, GAUGE } from './gauge.ts';
import { drawLists, gridOf, listLeftBy, vacatedKey } from './lists.ts';
import { drawPtes, PTES_HEIGHT } from './ptes.ts';
import { drawScores, scoresHeight } from './scores.ts';
import { drawShadows, SHADOWS_HEIGHT } from './shadows.ts';
import {
  evictedWords,
  headingOf,
  listedKey,
  pagesIn,
  pteKey,
  rulingOf,
  subjectOf,
} from './words.ts';

const [HEADING, ABOVE_RAM, ABOVE_DISK, FENCE_TITLE] = [26, 26, 44, 24];
/** More arrows than this would hide the lists, so then only the step's own page has them. */
const FEW_ARROWS = 3;
const WALKING = ['pte_aged', 'pte_evict', 'pte_cleaned'];

/** From PTEs to their frames; and while the scan follows the reverse map, from the frame to a PTE. */
function drawMappings(drawing: Drawing, step: ReclaimStep, ramTop: number): void {
  const { event } = step;
  const subject = subjectOf(step);
  const mapped = pagesOf({ processes: step.processes ?? [] }).flatMap(
    ({ process: { pid }, address, entry }) => {
      const walked =
        WALKING.includes(event.kind) &&
        'address' in event &&
        event.task.pid === pid &&
        event.address === address;
      const page = walked
        ? subject
        : pagesIn(step).find(({ pfn }) => entry?.present && pfn === entry.pfn);
      const [pte, frame] = [
        drawing.find(pteKey(pid, address)),
        page && drawing.find(listedKey(page)),
      ];
      return pte && frame ? [{ pid, pte, frame, walked, own: page === subject }] : [];
    },
  );
  for (const { pid, pte, frame, walked, own } of mapped) {
    if (!own && (mapped.length > FEW_ARROWS || WALKING.includes(event.kind))) continue;
    const [start, end] = [bottomOf(pte), { x: frame.x + 7, y: frame.y }];
    // On its way to a lower list, it passes between the pages of those above.
    const past = { x: frame.x - 2.5, y: frame.y - 24 };
    const lower = past.y > ramTop + 20;
    const points = [
      ...dropping(start, ramTop - ABOVE_RAM + 2, ramTop, lower ? past : end).points,
      ...(lower ? [{ x: end.x, y: end.y - 10 }, end] : []),
    ];
    if (!walked) {
      drawing.arrow(`maps:${pte.key}`, points, {
        curve: 'down',
        pid,
        from: pte.key,
        to: frame.key,
      });
      continue;
    }
    drawing.arrow(`rmap:${pte.key}`, points.toReversed(), {
      curve: 'down',
      look: 'warned dashed bold',
    });
    drawLabel(drawing, 'rmap:word', 'reverse map', 'warned', {
      x: (start.x + end.x) / 2,
      y: ramTop - ABOVE_RAM / 2 + 2,
    });
  }
}

/** Kept inside RAM's width, and left out where it would cover another. */
function drawLabel(
  drawing: Drawing,
  key: string,
  says: string,
  tone: string,
  { x, y }: Point,
): void {
  const ram = drawing.find('ram') as Node;
  const width = Math.min(ram.width, textWidth(says, 11.5, 'bold') + 16);
  const box = {
    x: Math.max(ram.x, Math.min(x - width / 2, ram.x + ram.width - width)),
    y: y - 10,
    width,
    height: 20,
  };
  if (drawing.nodes.some((it) => it.layer === 'marker' && overlap(it, box))) return;
  drawing.box(key, box, {
    radius: 10,
    layer: 'marker',
    look: `${tone} solid`,
    lines: [{ says, size: 11.5, look: 'strong' }],
    spoken: says,
  });
}

/** The scan's ruling under its page, numbers on their way, and pages that have just gone to the disk. */
function drawNews(drawing: Drawing, step: ReclaimStep, lane: number): void {
  const [subject, ruling] = [subjectOf(step), rulingOf(step.event)];
  const node = subject && drawing.find(listedKey(subject));
  if (node && ruling)
    drawLabel(drawing, 'ruling', ruling.says, ruling.tone, {
      x: middleOf(node).x,
      y: node.y + node.height + 15,
    });
  const moving = pagesIn(step).filter(({ locked, writeback }) => locked || writeback);
  for (const page of moving
    .toSorted((a, b) => Number(b === subject) - Number(a === subject))
    .slice(0, 3)) {
    const inRam = drawing.find(listedKey(page));
    if (inRam)
      drawTransfer(drawing, page, inRam, lane + 5, moving.length === 1 || page === subject);
  }
  for (const [at, evicted] of step.evicted.entries()) {
    const home = drawing.find(homeOf(evicted) ?? '');
    const vacated = drawing.find(vacatedKey(listLeftBy(evicted)));
    if (!home || !vacated) continue;
    const start = bottomOf(vacated);
    drawing.arrow(
      `evicted:${home.key}`,
      dropping(start, lane - 14, lane + 22, topOf(home)).points,
      { curve: 'down', look: 'alarmed' },
    );
    const says =
      step.evicted.length > 1
        ? `${count(step.command?.evicted ?? 0, 'page')} evicted`
        : evictedWords(evicted);
    if (at === 0)
      drawLabel(drawing, 'evicted', says, 'alarmed', {
        x: (start.x + topOf(home).x) / 2,
        y: lane + 4,
      });
  }
}

function layOutGauge(step: ReclaimStep, { width }: Metrics): Scene {
  const drawing = new Drawing();
  const own = Math.min(width, 620);
  drawLyingGauge(drawing, step, { x: 4, y: 6, width: own - 8 });
  return drawing.scene(own, GAUGE.lying + 6);
}

function layOutFences(step: ReclaimStep, width: number): Scene {
  const drawing = new Drawing();
  return drawing.scene(width, drawFences(drawing, step, { x: 2, y: 2, width: width - 4 }) + 12);
}

function layOutScores(step: ReclaimStep, width: number): Scene {
  const drawing = new Drawing();
  const height = scoresHeight(Math.max(3, step.scores.length));
  drawScores(drawing, step, { x: 2, y: 2, width: width - 4, height });
  return drawing.scene(width, height + 8);
}

export function layOutReclaim(
  step: ReclaimStep,
  metrics: Metrics,
  { beside }: Surroundings<ReclaimCapture>,
): Scene {
  const has = (view: View): boolean => step.views.includes(view);
  const width = showsLists(step.views) ? metrics.width : Math.min(metrics.width, 620);
  // With only the gauge on, a kill would otherwise show nothing of how its victim is chosen.
  const scores = has('oom') || (isOom(step.event) && !showsLists(step.views));
  return defined([
    has('cgroups') && layOutFences(step, width),
    showsLists(step.views)
      ? layOutLists(step, metrics, Boolean(step.shadows ?? beside?.snapshot.shadows))
      : has('watermarks') && layOutGauge(step, metrics),
    scores && layOutScores(step, width),
  ]).reduce(stack);
}

function drawRam(drawing: Drawing, step: ReclaimStep, box: Box): void {
  const group = step.groups[step.group];
  if (isOom(step.event) && !step.views.includes('oom')) {
    drawScores(drawing, step, box);
    return;
  }
  const lid = step.groups.length > 1 ? FENCE_TITLE : 0;
  drawLists(drawing, step, { ...box, y: box.y + lid });
  if (!group || lid === 0) return;
  if (group.id > 0)
    drawFence(drawing, 'ram:fence', group, {
      ...box,
      x: box.x + 1,
      width: box.width - 2,
      height: box.height + 2,
    });
  const title = group.id > 0 ? fenceTitle(group) : 'The lists of the pages outside any cgroup';
  drawing.text('ram:title', title, box.x + box.width - 10, box.y + 13, {
    look: 'strong',
    anchor: 'end',
    room: box.width - 20,
  });
}

function layOutLists(step: ReclaimStep, metrics: Metrics, withShadows: boolean): Scene {
  const drawing = new Drawing();
  const gauge =
    (step.pressed || step.views.includes('watermarks')) &&
    (metrics.width >= 660 ? 'upright' : 'lying');
  const x = metrics.width >= 660 ? 44 : 18;
  const width = metrics.width - x - (gauge === 'upright' ? GAUGE.upright : 2);
  const top = HEADING + (gauge === 'lying' ? GAUGE.lying : 0);
  const ram = top + (step.processes ? PTES_HEIGHT + ABOVE_RAM : 0);
  const ramHeight = gridOf(step, width).height + (step.groups.length > 1 ? FENCE_TITLE : 0);
  const disk = ram + ramHeight + ABOVE_DISK;
  const shadows = disk + DISK_HEIGHT + 8;
  const height = shadows + (withShadows ? SHADOWS_HEIGHT + 4 : -4);

  const clock = drawing.text('clock', gauge ? `time: ${duration(step.now)}` : '', x + width, 11, {
    size: 11,
    look: 'faint',
    anchor: 'end',
    tip: 'Modelled time since the boot.',
  });
  drawing.text('heading', headingOf(step), x, 11, {
    size: 13.5,
    look: 'strong',
    room: width - clock.width - 8,
  });
  const name = (words: string, tip: string, y: number, tall: number): void =>
    void drawing.add(
      captionNode([words], words, tip, y, tall, {
        ...metrics,
        compact: x < 40,
        gutter: x + (x < 40 ? 0 : 4),
      }),
    );
  if (step.processes) name('PTEs', GLOSSARY.PTE, top, PTES_HEIGHT);
  name('RAM', GLOSSARY.RAM, ram, ramHeight);
  name('Disk', 'Where evicted pages are kept: in their files, or in swap.', disk, DISK_HEIGHT);

  drawDisk(drawing, step.disk, { x, y: disk, width });
  if (step.processes) drawPtes(drawing, step, { x, y: top, width });
  drawRam(drawing, step, { x, y: ram, width, height: ramHeight });
  if (withShadows) drawShadows(drawing, step.shadows, { x, y: shadows, width });
  drawNews(drawing, step, disk - ABOVE_DISK / 2);
  drawMappings(drawing, step, ram);
  if (gauge === 'upright')
    drawUprightGauge(drawing, step, { x: x + width + 4, y: top, height: height - top - 4 });
  if (gauge === 'lying') drawLyingGauge(drawing, step, { x, y: HEADING, width });
  return drawing.scene(metrics.width, height);
}
