// Two CPUs, and the page that the scenario last used, with whatever leads to it.

import { pageName } from '../../../lib/timeline/index.ts';
import {
  type EntryRecord,
  type FrameRecord,
  type MachineView,
  PAGE_SIZE,
  type Stand,
  type SwapSlotRecord,
  type TaskRecord,
  type TlbEntryRecord,
} from '../../../wasm/index.ts';
import { type Snapshot, standsOf, type Tracepoint } from '../../engine/snapshot.ts';

const [MOST_FRAMES, MOST_TASKS, FEW_FRAMES] = [3, 16, 64];

export interface Racer extends Stand {
  readonly uid: number | undefined;
  /** Its TLB's translation of the page. */
  readonly cached: TlbEntryRecord | undefined;
}

export interface RaceCapture {
  readonly racers: readonly Racer[];
  readonly owner: TaskRecord | undefined;
  /** Nothing if no process has a mapping there. */
  readonly page: string | undefined;
  readonly entry: EntryRecord | undefined;
  /** In the order of their numbers. */
  readonly frames: readonly FrameRecord[];
  readonly slot: SwapSlotRecord | undefined;
  readonly secrets: readonly number[];
  readonly xuidCheck: boolean;
}

export type RaceStep = Snapshot & RaceCapture;

/** The CPU that acts, and the one most likely to be in its way. */
function twoOf(stands: readonly Stand[]): Stand[] {
  const interest = ({ acting, holds, wants, stance }: Stand): number =>
    8 * Number(acting) +
    4 * Number(holds.length > 0) +
    2 * Number(!!wants) +
    Number(stance !== 'none');
  return stands
    .toSorted((a, b) => interest(b) - interest(a))
    .slice(0, 2)
    .sort((a, b) => a.cpu - b.cpu);
}

/** Those that a fault has mapped over, which only a small machine is searched for. */
function lostFrames(machine: MachineView): number[] {
  const { firstUnused } = machine.summary();
  return Array.from({ length: firstUnused > FEW_FRAMES ? 0 : firstUnused }, (_, pfn) => pfn).filter(
    (pfn) => isLost(machine.frame(pfn)),
  );
}

export const isLost = (frame: FrameRecord | undefined): boolean =>
  frame?.use === 'anon' && !frame.free && frame.tagged && frame.list === 'none';

export default function capture(tracepoint: Tracepoint): RaceCapture {
  const { machine, event, settings } = tracepoint;
  const address = machine.summary().lastAddress;
  const stands = twoOf(standsOf(tracepoint));
  const running = stands.flatMap(({ pid }) => machine.task(pid) ?? []);
  const tasks = [...running, ...machine.tasks(0, MOST_TASKS)];
  const mapper = tasks.find(({ pid }) =>
    machine.vmas(pid, machine.countVmas(pid, address), 1).some(({ start }) => start <= address),
  );
  const owner = mapper ?? tasks.find(({ uid, xuid }) => uid !== xuid);
  const [entry] = mapper ? machine.entries(mapper.pid, address, address + PAGE_SIZE) : [];
  const racers = stands.map((stand) => ({
    ...stand,
    uid: machine.task(stand.pid)?.uid,
    cached: machine.tlb(stand.cpu).find((it) => it.pid === mapper?.pid && it.address === address),
  }));
  const swapped = entry?.swapped ? machine.swapSlots(entry.swapSlot, 1)[0] : undefined;
  const pfns = [
    entry?.present && entry.pfn,
    ...racers.flatMap((it) => [
      it.cached?.pfn,
      it.newPage || undefined,
      it.lockedPage || undefined,
    ]),
    swapped?.pfn || undefined,
    'frame' in event && event.frame.pfn,
    ...lostFrames(machine),
  ].filter((it) => typeof it === 'number');
  const frames = [...new Set(pfns)]
    .flatMap((pfn) => machine.frame(pfn) ?? [])
    .filter(({ use, free }) => use !== 'table' && (use !== 'slab' || free))
    .slice(0, MOST_FRAMES)
    .sort((a, b) => a.pfn - b.pfn);
  return {
    ...{ racers, owner, entry, frames },
    page: mapper && pageName(machine, mapper.pid, address),
    slot: swapped,
    secrets: machine.owners(0).secrets.map(({ value }) => value),
    xuidCheck: settings.xuid_check === 'on',
  };
}
