// Whose the contents of frames are: marks on the frames, and a row of tallies under them.

import { duration, number } from '../../../lib/text/index.ts';
import type { FrameRecord, TaskRecord } from '../../../wasm/index.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Node, Scene } from '../../stage/scene.ts';
import { type Cell, cellNode, noteNode } from '../../stage/shapes.tsx';
import type { MemoryStep } from './capture.ts';

const [TALLY, NOTE] = [50, 16];

/** What the `owners` view adds to a frame. */
export interface FrameMarks {
  /** It has just been handed out, and this was its tag. */
  readonly oldTag: string | undefined;
  /** The uid whose secret it holds. */
  readonly secretOf: number | undefined;
  /** It has just been cleared of this number, at this cost. */
  readonly wipe: { readonly old: number; readonly ns: number } | undefined;
}

export function marksOn(frame: FrameRecord, { owners, event }: MemoryStep): FrameMarks | undefined {
  if (!owners) return undefined;
  const wiped = event.kind === 'frame_cleared' && event.frame.pfn === frame.pfn;
  const taken = event.kind === 'frame_taken' && event.frame.pfn === frame.pfn;
  return {
    oldTag: taken ? (event.tagged ? `uid ${event.owner}` : 'no tag') : undefined,
    secretOf: owners.secrets.find(({ value }) => value === frame.value)?.uid,
    wipe: wiped ? { old: event.old, ns: event.ns } : undefined,
  };
}

export const userOf = ({ uid, xuid }: TaskRecord): string =>
  uid === xuid ? `uid ${uid}` : `uid ${uid}, xuid ${xuid}`;

function checkCell(name: string, on: boolean, tip: string): Cell {
  return { lines: [name, on ? 'on' : 'off'], tone: on ? 'plain' : 'off', tip };
}

function tallies({ owners, counters }: MemoryStep): [key: string, width: number, Cell][] {
  const { ownerCheck = true, xuidCheck = true, clearNs = 0 } = owners ?? {};
  const { pages_cleared: cleared, clears_skipped: skipped, secrets_leaked: leaks } = counters;
  const timed = (name: string, times: number, tip: string): Cell => ({
    lines: [name, number(times), duration(times * clearNs)],
    tone: 'plain',
    tip,
  });
  const leakCell: Cell = {
    lines: ['leaks', number(leaks)],
    tone: leaks > 0 ? 'alarm' : 'plain',
    tip: "Reads that gave a process another uid's secret.",
  };
  const owner =
    "Whether a clear is skipped only for a frame with the process's own uid as its tag.";
  const race = 'Whether ptrace is refused between setuid and exec.';
  return [
    [
      'cleared',
      60,
      timed(
        'cleared',
        cleared,
        'Frames that faults have cleared, and the modelled time that took.',
      ),
    ],
    [
      'skipped',
      60,
      timed('skipped', skipped, 'Clears that MAP_NOZERO has skipped, and the modelled time saved.'),
    ],
    ['leaks', 46, leakCell],
    ['owner_check', 84, checkCell('owner_check', ownerCheck, owner)],
    ['xuid_check', 78, checkCell('xuid_check', xuidCheck, race)],
  ];
}

export function layOutOwners(snapshot: MemoryStep, { gutter, compact }: Metrics): Scene {
  const [left, stretch] = compact ? [4, 1] : [gutter, 1.2];
  const width = left + 348 * stretch + 8;
  let x = left;
  const nodes: Node[] = tallies(snapshot).map(([key, size, cell]) => {
    x += (size + 4) * stretch;
    return cellNode(`tally:${key}`, cell, x - (size + 4) * stretch, 0, size * stretch, TALLY);
  });
  const note = 'Tags and skips are a proposal that Linux never took';
  nodes.push(
    noteNode('owners', note, { x: left, y: TALLY + 3, width: width - left, height: NOTE }),
  );
  return { nodes, edges: [], width, height: TALLY + NOTE + 6 };
}
