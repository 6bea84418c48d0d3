// The sentences for system calls: processes, mapping and unmapping.

import { code, count, hex, listOf, number, type Piece, say, who } from '../../lib/text/index.ts';
import { evictedName, pages } from '../../lib/timeline/index.ts';
import {
  type Advice,
  type CommandRecord,
  MAP_FLAG,
  PAGE_SIZE,
  type TaskRecord,
  VM_FLAG,
  ZERO_PFN,
} from '../../wasm/index.ts';
import type { Sentences } from './context.ts';

/** `read and write`. */
export function rightsInWords(flags: number): string {
  const rights = (['read', 'write', 'exec'] as const).filter((right) => flags & VM_FLAG[right]);
  return listOf(rights, 'and').replace('exec', 'execute') || 'not touch';
}

const nozero = ({ flags }: CommandRecord): string =>
  flags & MAP_FLAG.nozero ? ', with MAP_NOZERO, a flag that Linux never took' : '';

const ADVISED: Record<Advice, string> = {
  dontneed: 'the contents may go, but the addresses stay valid',
  free: 'the kernel may take these pages whenever it needs their frames',
  hugepage: 'huge pages are welcome here',
  nohugepage: 'this range is to get no huge pages',
};

/** The program, or the C library inside it. */
const caller = (task: TaskRecord, { verb }: CommandRecord): Piece =>
  verb === 'malloc' || verb === 'free' ? code(verb) : who(task);

export const CALL_SENTENCES = {
  boot: ({ frames }) =>
    say`The machine starts with no processes, and its RAM divided into ${number(frames)} frames of 4 KiB each.`,
  spawn: ({ task }) =>
    say`The kernel creates ${who(task)}, a process with nothing in its memory yet.`,
  fork: ({ task }) =>
    say`${who(task)} calls ${code('fork')}, asking for a child that starts with exactly the same memory.`,
  fork_child: ({ task, parent }) =>
    say`The kernel creates ${who(task)} with an empty address space, which it will now fill in from ${who(parent)}'s.`,
  vma_dup: ({ task }, { area }) =>
    say`${who(task)} gets a copy of the VMA for ${area}, so the same addresses are valid with the same permissions.`,
  fork_skip: ({ task }, { area }) =>
    say`No page in ${area} is private to the parent, so fork skips its PTEs and leaves them to ${who(task)}'s own page faults.`,
  pte_wrprotect: ({ task, frame }, { page }) =>
    say`Frame ${frame.pfn} is about to be shared, so ${who(task)}'s PTE for ${page} becomes read-only: its next write will fault.`,
  pte_copy: ({ task, frame }, { page }) =>
    frame.pfn === ZERO_PFN
      ? say`${who(task)} gets a copy of the PTE for ${page}, which points at the zero page.`
      : say`${who(task)} gets a copy of the PTE for ${page}, not of the page, so ${frame.mapcount} PTEs now map frame ${frame.pfn}.`,
  exec: ({ task }) =>
    say`${who(task)} calls ${code('exec')} to run another program, so all of its memory must go.`,
  brk: ({ task, size }, { command }) =>
    say`${caller(task, command)} calls ${code('brk')}, asking for a heap of ${pages(size)}${nozero(command)}.`,
  fork_undo: ({ task }) =>
    say`No frame is free for the rest of ${who(task)}'s page tables and VMAs, so the kernel takes the half-made child apart.`,
  exit: ({ task }) =>
    say`${who(task)} calls ${code('exit')}, so the kernel must take back everything that it maps.`,

  mmap({ task }, { command }) {
    if (command.verb === 'malloc')
      return say`${code('malloc')} calls ${code('mmap')}, asking for enough whole pages to hold the block.`;
    const where = command.flags & MAP_FLAG.fixed ? say` at ${code(hex(command.target))}` : '';
    const kind = command.flags & MAP_FLAG.shared ? 'shared' : 'private';
    const source = command.file
      ? say` of ${code(command.file)}${command.offset ? ` from its page ${command.offset / PAGE_SIZE}` : ''}, ${kind},`
      : kind === 'shared'
        ? ' of shared memory'
        : '';
    return say`${who(task)} calls ${code('mmap')}, asking for ${pages(command.size)}${source}${where} that it may ${rightsInWords(command.prot)}${nozero(command)}${command.flags & MAP_FLAG.growsdown ? ', as a stack that grows down' : ''}${command.flags & MAP_FLAG.populate ? ', with every page brought in now' : ''}.`;
  },
  vma_new: ({ vma }) =>
    say`The kernel notes in a new VMA that ${pages(vma.end - vma.start)} from ${code(hex(vma.start))} may be used, and does no more than that.`,
  vma_merge: ({ vma, withPrev, withNext }) =>
    withPrev && withNext
      ? say`The range lies between two VMAs just like it, so all three become one VMA of ${pages(vma.end - vma.start)}.`
      : say`The range carries straight on from a VMA with the same permissions, so that VMA simply grows to ${pages(vma.end - vma.start)}.`,
  vma_split: (_, { page }) =>
    say`Only whole VMAs can be changed or removed, so the kernel first splits this one in two, just before ${page}.`,
  mprotect: ({ task }, { command, page }) =>
    say`${who(task)} calls ${code('mprotect')}, asking that it may ${command.prot && !(command.prot & VM_FLAG.write) ? 'only ' : ''}${rightsInWords(command.prot)} ${pages(command.length)}, starting at ${page}.`,
  vma_protect: ({ task, vma }, { area }) =>
    say`The VMA for ${area} now says that ${who(task)} may ${rightsInWords(vma.flags)} it, but the MMU obeys only the PTEs.`,
  pte_protect: ({ vma, writable }, { page }) =>
    vma.flags & VM_FLAG.write && !writable
      ? say`The PTE for ${page} is set read-only although the VMA allows writing, so that the kernel can check the page at its next write.`
      : say`The PTE for ${page} keeps its frame, and takes on the VMA's new permissions.`,
  mremap: ({ task }, { command, page }) =>
    say`${who(task)} calls ${code('mremap')}, asking that ${pages(command.length)} from ${page} become ${pages(command.size)}${command.flags & MAP_FLAG.fixed ? ' at another address' : ', moving if need be'}.`,
  vma_copy({ vma }, { settings }) {
    const design = String(settings.rmap);
    const walkedByVma = design.startsWith('anon_vma') || (design === 'anonmm' && vma.file);
    const why = walkedByVma
      ? 'so that the reverse map will find them there too'
      : 'ready for their PTEs to move in';
    return say`The kernel makes a VMA at ${code(hex(vma.start))} for the same pages, ${why}.`;
  },
  pte_move: ({ address }) =>
    say`A PTE moves to ${code(hex(address))} just as it is, still pointing at the same page.`,
  munmap: ({ task, length }, { command, page }) =>
    say`${caller(task, command)} calls ${code('munmap')} to give up ${pages(length)}, starting at ${page}.`,
  madvise: ({ task, advice }, { command, page }) =>
    say`${who(task)} advises MADV_${advice.toUpperCase()} for ${pages(command.length)} from ${page}: ${ADVISED[advice]}.`,
  pte_zap({ task, frame }, { page }) {
    const start = say`The kernel empties ${who(task)}'s PTE for ${page}`;
    if (frame.pfn === ZERO_PFN) return say`${start}, which pointed at the zero page.`;
    return frame.mapcount > 0
      ? say`${start}, but frame ${frame.pfn} stays, because ${count(frame.mapcount, 'PTE still maps', 'PTEs still map')} it.`
      : say`${start}, the last one that pointed at frame ${frame.pfn}.`;
  },
  frame_free({ frame }, { views, machine, settings }) {
    const [evicted] = machine.evictions();
    if (evicted?.latestFree && evicted.pfn === frame.pfn)
      return say`Frame ${frame.pfn} is free again, and ${code(evictedName(machine, evicted))} is now only on the disk.`;
    return views.includes('owners') && frame.tagged
      ? say`Frame ${frame.pfn} is freed but not erased: it still holds ${frame.value}, and is tagged with uid ${frame.owner}.`
      : say`Nothing needs frame ${frame.pfn} any more, so it is freed${settings.allocator === 'buddy' ? '' : ', and will be the next one handed out'}.`;
  },
  vma_remove: ({ task, pages: size }, { page }) =>
    say`With its PTEs empty, ${who(task)}'s VMA of ${count(size, 'page')} from ${page} is removed, and those addresses are no longer valid.`,
} satisfies Partial<Sentences>;
