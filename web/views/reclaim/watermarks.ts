// Free memory against the watermarks, and the state of those who tend it.

import { compact, count, duration, number } from '../../../lib/text/index.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Node, Scene } from '../../stage/scene.ts';
import { type Cell, captionNode, cellNode } from '../../stage/shapes.tsx';
import type { ReclaimStep } from './capture.ts';
import { GAUGE, gaugeNode } from './shapes.tsx';

const STATUS = 38;

const brief = (value: number): string => (value < 10_000 ? number(value) : compact(value));

function statusCells({ zone, counters, now }: ReclaimStep): [key: string, cell: Cell][] {
  const { kswapdAwake, reads, swapUsed, swapSlots } = zone;
  const writes = counters.nr_writeback;
  const queue =
    reads && writes
      ? `${brief(reads + writes)} jobs`
      : reads
        ? count(reads, 'read')
        : count(writes, 'write');
  const swapUse =
    swapSlots < 1000
      ? `${swapUsed} of ${swapSlots}`
      : `${Math.ceil((100 * swapUsed) / swapSlots)}% used`;
  const cell = (name: string, value: string, lit: boolean, tip: string): [string, Cell] => [
    `status:${name}`,
    { lines: [name, value], tone: lit ? 'on' : 'plain', tip },
  ];
  return [
    cell(
      'kswapd',
      kswapdAwake ? 'awake' : 'asleep',
      kswapdAwake,
      'The kernel task that reclaims in the background.',
    ),
    cell(
      'disk',
      reads + writes > 0 ? queue : 'idle',
      reads + writes > 0,
      'The pages that the disk has yet to read or write.',
    ),
    cell(
      'swap',
      swapSlots ? swapUse : 'none',
      swapSlots > 0 && swapUsed === swapSlots,
      'The slots of swap that are in use. Each holds one page.',
    ),
    cell(
      'clock',
      duration(now),
      false,
      'Modelled time since the boot, from a table of assumed costs.',
    ),
  ];
}

export function layOutWatermarks(snapshot: ReclaimStep, metrics: Metrics, minWidth: number): Scene {
  const { zone, counters } = snapshot;
  const { compact } = metrics;
  const left = compact ? 2 : metrics.gutter;
  const width = Math.max(minWidth, compact ? 340 : 560);
  const inner = width - left - (compact ? 2 : 76);
  const height = GAUGE.bar + GAUGE.labels;
  const tip =
    'At low, kswapd wakes, and it works until there is more than high. At min, a process must reclaim for itself.';
  const full = Math.min(zone.frames, Math.max(12, zone.high * 2));
  const each = (inner + 5) / 4;
  const nodes: Node[] = [
    ...(compact ? [] : [captionNode(['free', 'memory'], '', tip, 8, GAUGE.bar, metrics)]),
    gaugeNode({
      key: 'gauge',
      zone,
      free: counters.nr_free_pages,
      full,
      x: left,
      y: 8,
      width: inner,
      height,
    }),
    ...statusCells(snapshot).map(([key, cell], index) =>
      cellNode(key, cell, left + index * each, height + 12, each - 5, STATUS),
    ),
  ];
  return { nodes, edges: [], width, height: height + STATUS + 20 };
}
