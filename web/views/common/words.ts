// PTEs, VMAs and frames in words, for tips, tables and screen readers.

import { formatRights } from '../../../lib/scenario/index.ts';
import { filePage, number } from '../../../lib/text/index.ts';
import {
  type EntryRecord,
  type FrameRecord,
  VM_FLAG,
  type VmaRecord,
  ZERO_PFN,
} from '../../../wasm/index.ts';

/** What an entry lets its process do. One in a PROT_NONE area keeps its frame, but allows nothing. */
export function permissionOf(
  entry: EntryRecord,
  { flags }: VmaRecord,
): 'writable' | 'read-only' | 'not writable' | 'no access' {
  if (entry.writable) return 'writable';
  if (flags & (VM_FLAG.read | VM_FLAG.write)) return 'read-only';
  // Whether a page that is only executable can also be read depends on the processor.
  return flags & VM_FLAG.exec ? 'not writable' : 'no access';
}

export const vmaRights = ({ flags }: VmaRecord): string =>
  `${formatRights(flags)}${flags & VM_FLAG.nozero ? ' nozero' : ''}`;

export function describeEntry(entry: EntryRecord | undefined, vma: VmaRecord): string {
  if (!entry) return 'empty';
  if (entry.remapped)
    return `not present, but notes that page ${entry.filePage} of the file belongs here`;
  if (entry.swapped) return `swapped out, to slot ${entry.swapSlot}`;
  const target = entry.pfn === ZERO_PFN ? 'the zero page' : `frame ${entry.pfn}`;
  return `${permissionOf(entry, vma)}, points at ${target}`;
}

export function describeFrame(frame: FrameRecord): string {
  const contents = `holds ${frame.value}, mapcount ${number(frame.mapcount)}`;
  const uses = {
    anon: contents,
    file: `${filePage(frame)} in the page cache, ${contents}`,
    zero: 'the zero page',
    table: 'a page table',
    driver: "part of a driver's block",
    slab: 'small kernel objects, such as VMAs',
  };
  return frame.free ? 'free' : uses[frame.use];
}
