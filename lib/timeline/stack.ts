// Why a stack may not grow down to an address: the rules of core/mm/stack.c, for a step that is past them.

import { type MachineView, PAGE_SIZE, VM_FLAG } from '../../wasm/index.ts';
import type { Settings } from '../scenario/index.ts';

export interface Overrun {
  readonly address: bigint;
  readonly rule: 'limit' | 'guard gap';
  /** Of that limit or gap, in bytes. */
  readonly size: number;
}

const ACCESS = VM_FLAG.read | VM_FLAG.write | VM_FLAG.exec;

/** Nothing, unless the address is in the gap below a stack, and one of the two rules forbids it. */
export function overrunAt(
  machine: MachineView,
  settings: Settings,
  pid: number,
  address: bigint,
): Overrun | undefined {
  const page = address - (address % PAGE_SIZE);
  const near = machine.vmas(pid, Math.max(0, machine.countVmas(pid, page) - 1), 3);
  const [below, above] = [
    near.findLast(({ end }) => end <= page),
    near.find(({ end }) => end > page),
  ];
  if (!above || above.start <= page || !(above.flags & VM_FLAG.growsdown)) return undefined;
  const [gap, limit] = [Number(settings.stack_guard_gap), Number(settings.stack_limit)];
  if (below && below.flags & ACCESS && !(below.flags & VM_FLAG.growsdown) && page - below.end < gap)
    return { address, rule: 'guard gap', size: gap };
  return above.end - page > limit ? { address, rule: 'limit', size: limit } : undefined;
}
