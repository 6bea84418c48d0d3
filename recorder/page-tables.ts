// Reads a process's page-table entries out of the guest's memory.
//
// Nothing tells user space where its tables are. So RAM is searched for the entry of a page whose
// frame is known, the beacon, and then for the entry that points at that table.
import { isDeepStrictEqual } from 'node:util';
import { hex } from '../lib/text/index.ts';
import { addressIn, PAGE, PART_MASK } from './arch.ts';
import { UnclearRun } from './errors.ts';
import { type Machine, RAM_BYTES } from './machine.ts';

export interface Mapping {
  readonly address: number;
  readonly frame: number;
}

export interface Entries {
  readonly pte: string;
  readonly hardware_pte?: string;
  readonly huge?: true;
}

/** On armv7 a table's page holds Linux's entries, and then the hardware's. */
const ARM_HARDWARE_HALF = 2048;
const ARM_ROOT_BYTES = 16384;

const chunk = Buffer.alloc(2 ** 20);

/** The addresses of the tables of that size whose entry at a byte offset passes the test. */
function search(
  machine: Machine,
  tableBytes: number,
  offset: number,
  test: (entry: bigint) => boolean,
): number[] {
  const { ramBase, entryBytes } = machine.arch;
  const found: number[] = [];
  for (let base = ramBase; base < ramBase + RAM_BYTES; base += chunk.length) {
    machine.read(base, chunk);
    for (let table = 0; table < chunk.length; table += tableBytes) {
      const at = table + offset;
      const entry = entryBytes === 8 ? chunk.readBigUInt64LE(at) : BigInt(chunk.readUInt32LE(at));
      if (test(entry)) found.push(base + table);
    }
  }
  return found;
}

function tablesHolding(machine: Machine, index: number, targets: readonly number[]): number[] {
  const { indexBits, entryBytes, liveBit } = machine.arch;
  const live = liveBit | 1n;
  const leads = (entry: bigint): boolean =>
    (entry & live) === live && targets.includes(addressIn(entry, machine.arch));
  return search(machine, PAGE, (index % 2 ** indexBits) * entryBytes, leads);
}

/** Every table that looks like the one above the beacon's. */
function upperTables(machine: Machine, { address, frame }: Mapping): number[] {
  const tables = tablesHolding(machine, address >> 12, [frame * PAGE]);
  const index = address >> (12 + machine.arch.indexBits);
  if (machine.name !== 'armv7') return tablesHolding(machine, index, tables);
  const leads = (entry: bigint): boolean =>
    (entry & 3n) === 1n && tables.includes(Number(entry & ~0x3ffn) - ARM_HARDWARE_HALF);
  return search(machine, ARM_ROOT_BYTES, index * 8, leads);
}

function entriesAt(machine: Machine, upper: number, address: number): Entries {
  const { entryBytes, indexBits, huge } = machine.arch;
  const arm = machine.name === 'armv7';
  const pointer = machine.word(upper + (address >> (12 + indexBits)) * (arm ? 8 : entryBytes));
  if (huge && (pointer & huge.bit) === huge.value) return { pte: hex(pointer), huge: true };
  const at = addressIn(pointer, machine.arch) + ((address >> 12) % 2 ** indexBits) * entryBytes;
  return {
    pte: hex(machine.word(at)),
    ...(arm && { hardware_pte: hex(machine.word(at + ARM_HARDWARE_HALF)) }),
  };
}

function holdsFrame({ arch }: Machine, { pte, huge }: Entries, frame: number): boolean {
  const within = huge ? PART_MASK : 0n;
  const start = Number(BigInt(frame * PAGE) & ~within);
  // x86 inverts the frame of an entry with no rights, against L1TF.
  return [BigInt(pte), ~BigInt(pte)].some((it) => addressIn(it & ~within, arch) === start);
}

/**
 * The entries of some present pages in the first GiB, by address.
 *
 * A freed table keeps its contents, so the search can find stale ones too. A candidate counts only
 * if it maps every page to the frame that the kernel reports, and those that count must agree.
 */
export function readEntries(
  machine: Machine,
  beacon: Mapping,
  pages: readonly Mapping[],
): Map<number, Entries> {
  if (pages.length === 0) return new Map();
  const [first, ...others] = upperTables(machine, beacon)
    .map((upper) => pages.map((it) => ({ ...it, entries: entriesAt(machine, upper, it.address) })))
    .filter((reading) => reading.every((it) => holdsFrame(machine, it.entries, it.frame)));
  if (!first) throw new UnclearRun("a process's page tables were not found");
  if (others.some((other) => !isDeepStrictEqual(other, first))) {
    throw new UnclearRun("a process's page tables could not be told from a stale copy");
  }
  return new Map(first.map(({ address, entries }) => [address, entries]));
}
