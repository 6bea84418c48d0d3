// The shadow entries of one kind of page, which are all measured against one length.
import { evictedName, frameName } from '../../../lib/timeline/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import type { Tracepoint } from '../../engine/snapshot.ts';

const NEWEST = 48;

export interface Shadow {
  readonly name: string;
  readonly distance: number;
}

export interface Shadows {
  /** The nearest first. */
  readonly each: readonly Shadow[];
  /** The one that the step is about. */
  readonly subject: Shadow | undefined;
  /** The longest distance at which a page would start active, and the active list's part of that. */
  readonly room: number;
  readonly active: number;
}

export function captureShadows({ event, machine }: Tracepoint): Shadows {
  const all = machine.shadows(NEWEST);
  const frame = event.kind === 'refault' || event.kind === 'shadow_left' ? event.frame : undefined;
  const own = all.find((it) =>
    frame?.swapSlot
      ? it.swapSlot === frame.swapSlot
      : it.file === frame?.file && it.index === frame.index,
  );
  const model = own ?? all[0];
  const file = frame ? !frame.swapSlot : !model?.swapSlot;
  const lists = machine.cgroups()[model?.cgroup ?? 0]?.figures;
  const counters = machine.counters();
  const list = file ? 'active_file' : 'active_anon';
  const active = model?.cgroup && lists ? lists[list] / Number(PAGE_SIZE) : counters[`nr_${list}`];
  const each = all
    .filter((it) => !it.swapSlot === file && it.cgroup === model?.cgroup)
    .map((it) => ({ name: evictedName(machine, it), distance: it.distance }));
  const distance = event.kind === 'refault' ? event.distance : own?.distance;
  const subject =
    frame && distance !== undefined ? { name: frameName(machine, frame), distance } : undefined;
  const room = event.kind === 'refault' ? event.room : (model?.room ?? active);
  return {
    each: subject && !own ? [...each, subject] : each,
    subject,
    room,
    active: Math.min(active, room),
  };
}
