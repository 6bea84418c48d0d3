// The blocks of RAM around the step, and how many are on each free list.

import {
  type BlockRecord,
  HUGE_FRAMES,
  type MachineView,
  PAGE_SIZE,
  type TaskRecord,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { blockAround } from '../common/processes.ts';

export interface Block extends BlockRecord {
  /** It is being split or joined, so it is on no list and has no user. */
  readonly inHand?: boolean;
  /** A process that maps it. */
  readonly pid?: number | undefined;
}

export interface BuddyCapture {
  /** Empty without the buddy allocator. */
  readonly buddyinfo: readonly number[];
  readonly frames: number;
  /** The frames of the overview, and the blocks among them, from low to high. */
  readonly span: readonly [first: number, end: number];
  readonly blocks: readonly Block[];
  /** The frame that the step is about, and the first of the close-up. */
  readonly chosen: number | undefined;
  readonly near: number;
  /** The first few processes that have pages there. */
  readonly owners: readonly TaskRecord[];
}

export type BuddyStep = Snapshot & BuddyCapture;

/** The frames in a line of the overview, and the order of the close-up. */
export const [LINE, NEAR_ORDER] = [HUGE_FRAMES, 5];
const [MOST_LINES, MOST_OWNERS] = [8, 3];

function chosenIn({ event, machine }: Tracepoint): number | undefined {
  const command = machine.command();
  if ('pfn' in event) return event.pfn;
  if ('head' in event) return event.head;
  if ('frame' in event) return event.frame.pfn;
  return command?.verb.endsWith('_pages') && command.nameStart > 0n
    ? Number(command.nameStart / PAGE_SIZE)
    : undefined;
}

/** The core sends a run of pages as one, but each is a block of its own. */
function blocksIn(machine: MachineView, [first, end]: BuddyCapture['span'], near: number): Block[] {
  return machine.blocks(first, end).flatMap((run) => {
    const isPage = !run.free && run.use === 'anon';
    const it = { ...run, pid: isPage ? machine.mappers(run.pfn, 1)[0]?.pid : undefined };
    const isRun = !it.free && !it.huge && it.use !== 'driver';
    return isRun && it.pfn < near + 2 ** NEAR_ORDER && it.pfn + it.count > near
      ? Array.from({ length: it.count }, (_, at) => ({ ...it, pfn: it.pfn + at, count: 1 }))
      : it;
  });
}

export default function capture(tracepoint: Tracepoint): BuddyCapture {
  const { machine, event, views } = tracepoint;
  const [{ frames }, chosen] = [machine.summary(), chosenIn(tracepoint)];
  const near = (chosen ?? 0) - ((chosen ?? 0) % 2 ** NEAR_ORDER);
  const [first, end] = blockAround(Math.floor(near / LINE), MOST_LINES, Math.ceil(frames / LINE));
  const span = [first * LINE, Math.min(frames, end * LINE)] as const;
  const blocks = blocksIn(
    machine,
    views.includes('blocks') ? span : [near, near + 2 ** NEAR_ORDER],
    near,
  );
  if ('order' in event && event.kind !== 'block_listed')
    blocks.push({
      ...{ pfn: event.pfn, count: 2 ** event.order, inHand: true },
      ...{ free: false, use: 'driver', huge: false, name: '' },
    });
  blocks.sort((a, b) => a.pfn - b.pfn);
  const pids = [...new Set(blocks.flatMap(({ pid }) => pid ?? []))].sort((a, b) => a - b);
  const owners = pids.slice(0, MOST_OWNERS).flatMap((pid) => machine.task(pid) ?? []);
  return { buddyinfo: machine.buddyinfo(), frames, span, blocks, chosen, near, owners };
}
