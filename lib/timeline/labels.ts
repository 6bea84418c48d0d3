// Addresses by the names that the scenario gave them.

import type { CommandRecord, FrameRecord, MapperRecord, VmaRecord } from '../../wasm/index.ts';
import {
  type EvictionRecord,
  givesAddress,
  isAtByte,
  type LevelRecord,
  type MachineView,
  PAGE_SIZE,
} from '../../wasm/index.ts';
import { count, hex } from '../text/index.ts';

interface Label {
  readonly name: string;
  readonly start: bigint;
  readonly length: bigint;
}

/** `heap`, `heap[2]` or `heap[1:3]`. */
function rangeName({ name, start, length }: Label, from: bigint, to: bigint): string {
  const [first, end] = [(from - start) / PAGE_SIZE, (to - start) / PAGE_SIZE];
  if (from === start && to === start + length) return name;
  return end === first + 1n ? `${name}[${first}]` : `${name}[${first}:${end}]`;
}

/** Names outlive mappings, so a hole that mmap is filling may still bear an old one. */
function labelAt(machine: MachineView, pid: number, address: bigint): Label | undefined {
  const command = machine.command();
  if (command?.verb === 'mmap' && command.pid === pid) {
    const { name, nameStart: start, size } = command;
    const length = ((size + PAGE_SIZE - 1n) / PAGE_SIZE) * PAGE_SIZE;
    if (start > 0n && address >= start && address < start + length) return { name, start, length };
  }
  return machine.label(pid, address);
}

export function pageName(machine: MachineView, pid: number, address: bigint): string {
  const label = machine.label(pid, address);
  return label ? `${label.name}[${(address - label.start) / PAGE_SIZE}]` : hex(address);
}

export function vmaName(
  machine: MachineView,
  { pid, start, end }: Pick<VmaRecord, 'pid' | 'start' | 'end'>,
): string {
  const [low, high] = [labelAt(machine, pid, start), labelAt(machine, pid, end - 1n)];
  if (low && low.name === high?.name) return rangeName(low, start, end);
  const command = machine.command();
  // A heap that brk is still growing takes its name from that command.
  const pending = command?.verb === 'brk' ? command.name : undefined;
  const names = [low?.name ?? pending, high?.name ?? pending];
  return names.some(Boolean) ? [...new Set(names.map((it) => it ?? '…'))].join('+') : hex(start);
}

/** A page as a command spells it, which may lie beyond the end of what it names. */
export function commandPageName(
  machine: MachineView,
  command: CommandRecord,
  address: bigint,
): string {
  if (isAtByte(command)) return pageName(machine, command.pid, address);
  return `${command.name}[${(address - command.nameStart) / PAGE_SIZE}]`;
}

/** The page in a frame: by its file, or else by the name that a process has for it. */
export function frameName(
  machine: MachineView,
  { pfn, file, index, swapSlot, mapcount }: FrameRecord,
  candidates: readonly MapperRecord[] = file ? [] : machine.mappers(pfn, 8),
): string {
  if (file) return `${file}[${index}]`;
  const [slot] = swapSlot && mapcount === 0 ? machine.swapSlots(swapSlot, 1) : [];
  if (slot?.pid) return pageName(machine, slot.pid, slot.address);
  const mapper = candidates.find(({ hit }) => hit) ?? candidates.find(({ nowhere }) => !nowhere);
  if (mapper) return pageName(machine, mapper.pid, mapper.address);
  return swapSlot && mapcount === 0 ? `slot ${swapSlot}` : '';
}

/** The page that a command over a range has got to. */
export function commandAddress(command: CommandRecord | undefined): bigint | undefined {
  if (command && isAtByte(command)) return command.address;
  if (
    !command?.name ||
    ['fork', 'spawn', 'thread', 'alloc_pages', 'free_pages'].includes(command.verb)
  )
    return undefined;
  if (givesAddress(command)) return command.nameStart - (command.nameStart % PAGE_SIZE);
  return (
    command.address +
    (command.done > 0n && command.done === command.length ? command.done - PAGE_SIZE : command.done)
  );
}

export const pages = (bytes: bigint): string => count((bytes + PAGE_SIZE - 1n) / PAGE_SIZE, 'page');

/** From this size on, a hole has more digits than anyone wants to read. */
export const HUGE = 10_000n * PAGE_SIZE;

/** Linux's name for a table, with 0 at the top. A shallower tree lacks the PUD, and then the PMD. A `textbook` has directories. */
export function tableName(level: number, levels: number, textbook = false): string {
  if (textbook && level === levels - 1) return 'page table';
  if (textbook)
    return levels === 2
      ? 'page directory'
      : level === 0
        ? 'top directory'
        : `directory ${level + 1}`;
  return level === 0 ? 'PGD' : (['page table', 'PMD', 'PUD'][levels - 1 - level] ?? '');
}

export const indexIn = ({ shift, bits }: LevelRecord, address: bigint): number =>
  Number((address >> BigInt(shift)) % 2n ** BigInt(bits));

export function evictedName(
  machine: MachineView,
  { file, index, pid, address }: Pick<EvictionRecord, 'file' | 'index' | 'pid' | 'address'>,
): string {
  if (file) return `${file}[${index}]`;
  return pid ? pageName(machine, pid, address) : 'a page of shared memory';
}
