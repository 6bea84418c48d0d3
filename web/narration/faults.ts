// The sentences for accesses, the MMU and page faults.

import { bytes, code, count, hex, say, who } from '../../lib/text/index.ts';
import { indexIn, overrunAt, tableName } from '../../lib/timeline/index.ts';
import {
  type FaultCause,
  isAccess,
  isAtByte,
  type LevelRecord,
  PAGE_SIZE,
  VM_FLAG,
  ZERO_PFN,
} from '../../wasm/index.ts';
import type { Sentences } from './context.ts';

const DOING = { read: 'reading', write: 'writing', fetch: 'running code' };

/** How the MMU finds the entry, and what the kernel then makes of that. */
const CAUSES: Record<FaultCause, { found: string; meaning: string }> = {
  empty: { found: 'empty', meaning: 'the page has simply not been set up yet' },
  swapped: { found: 'not present', meaning: 'the page was moved out to swap' },
  forbidden: { found: 'without permission for this kind of access', meaning: '' },
  read_only: {
    found: 'read-only',
    meaning: 'the kernel made the PTE read-only so that this write would fault',
  },
  old: {
    found: 'empty, as the kernel keeps it so until the accessed bit is set',
    meaning: 'only the accessed bit is missing',
  },
  clean: {
    found: 'with its dirty bit clear, which this processor cannot set',
    meaning: 'only the dirty bit is missing',
  },
};

export const FAULT_SENTENCES = {
  access({ task, address }, { command, page }) {
    const deed =
      { read: 'read', fetch: 'run code in', write: `write ${command.value} to` }[
        command.verb as string
      ] ?? 'write to';
    return say`${who(task)} tries to ${deed} ${page}, so the MMU must find the frame behind address ${code(hex(isAtByte(command) ? command.target : address))}.`;
  },
  access_done({ task, address, frame, access }, { page, command, machine }) {
    const [entry] = machine.entries(task.pid, address, address + PAGE_SIZE);
    if (!entry?.present || entry.pfn !== frame.pfn)
      return say`The PTE for ${page} no longer leads to frame ${frame.pfn}, but the stale TLB entry does. So ${who(task)} ${access === 'write' ? 'writes' : 'reads'} ${frame.value} there, and the kernel never knows.`;
    if (command.verb === 'touch')
      return say`The PTE for ${page} allows writing, so ${who(task)} changes a byte of frame ${frame.pfn}, and the rest stays as it was.`;
    if (access === 'write') {
      return say`The PTE for ${page} allows writing, so ${who(task)}'s ${frame.value} goes into frame ${frame.pfn}.`;
    }
    if (access === 'fetch')
      return say`The PTE for ${page} allows running code, so ${who(task)} gets its instruction from frame ${frame.pfn}.`;
    const source = `frame ${frame.pfn}${frame.pfn === ZERO_PFN ? ', the zero page,' : ''}`;
    return say`The address of ${page} leads to ${source} and may be read, so ${who(task)} gets ${frame.value}.`;
  },
  page_fault: ({ task, cause }, { page, settings }) =>
    say`The ${settings.arch === 'mips32' ? "TLB's handler" : 'MMU'} finds the PTE for ${page} ${CAUSES[cause].found}, so it raises a page fault: ${who(task)} pauses and the kernel takes over.`,
  switch_mm({ task, dropped, asid }) {
    if (dropped > 0) {
      const why = asid
        ? 'the ASIDs have run out and must be reused'
        : 'the same addresses mean something else here';
      return say`The CPU switches to ${who(task)} and drops the TLB's ${count(dropped, 'translation')}, because ${why}.`;
    }
    return asid
      ? say`The CPU switches to ${who(task)} with no flush, since the TLB now answers only with translations tagged ASID ${asid}.`
      : say`The CPU switches to ${who(task)}, pointing the MMU at its top page table in frame ${task.pgd}.`;
  },
  walk_step({ level, address, next, last, huge }, { page, machine }) {
    const { levels, softwareWalk, baseRegister } = machine.mmu();
    const index = indexIn(levels[level] as LevelRecord, address);
    const table = tableName(level, levels.length);
    const start =
      level > 0
        ? 'The next index'
        : softwareWalk
          ? "The TLB misses, so the kernel's refill handler walks the tables. The first index"
          : `The TLB misses, so the MMU starts from ${baseRegister}. The first index`;
    if (huge)
      return say`${start} picks entry ${index} of the ${table}, which is marked as a huge page. It points at no table, so the walk ends here.`;
    const found = last
      ? say`is the PTE for ${page}`
      : next
        ? say`points at the ${tableName(level + 1, levels.length)} in frame ${next}`
        : say`is not present`;
    return say`${start} picks entry ${index} of the ${table}, which ${found}.`;
  },
  tlb_hit: ({ frame }, { page }) =>
    say`The TLB remembers that ${page} is in frame ${frame.pfn}, so the MMU need not read the page tables.`,
  tlb_fill: ({ frame, huge }, { page }) =>
    huge
      ? say`The last 21 bits are the offset into the huge page, which puts ${page} in frame ${frame.pfn}. One entry of the TLB now covers all 2 MiB.`
      : say`The PTE puts ${page} in frame ${frame.pfn}. The MMU appends the offset, and the TLB keeps the frame's number for next time.`,
  tlb_flush: ({ task, dropped }) =>
    say`The kernel flushes ${count(dropped, 'translation')} from the TLB, because ${who(task)}'s PTEs have changed and the TLB is out of date.`,
  table_alloc: ({ task, frame, level }, { page, machine }) =>
    say`The way to ${who(task)}'s ${page} has no ${tableName(level, machine.mmu().levels.length)} yet, so the kernel makes one in frame ${frame.pfn}.`,
  table_free: ({ task, frame }) =>
    say`None of ${who(task)}'s VMAs needs the page table in frame ${frame.pfn} any more, so it is freed.`,

  segv_unmapped({ task, address }, { page, machine, settings }) {
    const overrun = overrunAt(machine, settings, task.pid, address);
    if (!overrun)
      return say`No VMA covers ${page}, so this is a bug in the program, and the kernel sends ${who(task)} SIGSEGV.`;
    const size = bytes(overrun.size);
    return say`${page} is in no VMA, and the stack may not grow to it: it lies ${overrun.rule === 'limit' ? `beyond the stack's limit of ${size}` : `in the guard gap of ${size} above the next VMA`}. So the kernel sends ${who(task)} SIGSEGV.`;
  },
  segv_denied: ({ task, access }, { page }) =>
    say`The VMA around ${page} does not allow ${DOING[access]}, so the kernel sends ${who(task)} SIGSEGV.`,
  fault_allowed({ access, cause, vma, forced }, { page, command }) {
    if (forced)
      return say`${code(command.verb)} needs ${page} ${access === 'write' ? 'writable and ' : ''}in RAM now, so the kernel calls its own fault handler: the process has made no access.`;
    const start =
      access === 'fetch' && !(vma.flags & VM_FLAG.exec)
        ? say`On this processor the kernel treats the fetch as a read, which the VMA around ${page} allows`
        : say`The VMA around ${page} ${access === 'read' && !(vma.flags & VM_FLAG.read) ? 'cannot forbid' : 'allows'} ${DOING[access]}`;
    return cause === 'empty' && (vma.file || vma.flags & VM_FLAG.shared)
      ? say`${start}, so the kernel goes to find that page of ${vma.file ? code(vma.file) : 'the shared memory'}.`
      : say`${start}, so this is no bug: ${CAUSES[cause].meaning}.`;
  },
  pte_marked: ({ task, dirty }, { page }) =>
    say`The kernel sets the ${dirty ? 'accessed and dirty bits' : 'accessed bit'} in the PTE for ${page}, as an x86 MMU would have by itself, and lets ${who(task)} try again.`,
  zero_page_mapped: (_, { page }) =>
    say`A page that was never written reads as zeros, so the kernel points ${page} at the shared zero page, read-only, and spends no frame.`,
  page_mapped: ({ task, frame }, { page, command }) =>
    say`The kernel points the PTE for ${page} at frame ${frame.pfn}, writable${isAccess(command) ? say`, and lets ${who(task)} try the write again` : ''}.`,
  cow_zero_page: (_, { page }) =>
    say`${page} points at the zero page, which must stay zero for everyone, so it needs a frame of its own.`,
  cow_shared: ({ task, frame }) =>
    frame.mapcount === 1
      ? say`Someone else's PTE still names this page's slot in swap, and must not see this write, so ${who(task)} needs a copy.`
      : say`${frame.mapcount} PTEs map frame ${frame.pfn}, and ${frame.mapcount > 2 ? 'the other processes' : 'the other process'} must not see this write, so ${who(task)} needs a copy.`,
  page_copied: ({ frame, oldFrame }) =>
    say`The kernel takes free frame ${frame.pfn} and copies frame ${oldFrame.pfn} into it, so both now hold ${frame.value}.`,
  cow_remapped: ({ task, frame, oldFrame }) =>
    say`${who(task)}'s PTE moves to the copy in frame ${frame.pfn} and becomes writable, which leaves frame ${oldFrame.pfn} with a mapcount of ${oldFrame.mapcount}.`,
  cow_sole_owner: ({ task, frame, exclusive }) =>
    exclusive
      ? say`Frame ${frame.pfn} is marked exclusive to ${who(task)}, so nobody else could see the write and no copy is needed.`
      : say`Frame ${frame.pfn} is now used only by ${who(task)}'s own PTE, so nobody else could see the write and no copy is needed.`,
  cow_reused: ({ task, frame }, { page }) =>
    say`The kernel just makes the PTE for ${page} writable, and ${who(task)} keeps frame ${frame.pfn}.`,
} satisfies Partial<Sentences>;
