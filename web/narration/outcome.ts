// The sentence that closes a scenario line: what came of it.

import { REFUSALS } from '../../lib/scenario/index.ts';
import {
  code,
  count,
  duration,
  frameRange,
  hex,
  letter,
  number,
  type Phrase,
  type Piece,
  say,
  who,
} from '../../lib/text/index.ts';
import { commandPageName, pages } from '../../lib/timeline/index.ts';
import {
  ADVICE,
  type CommandRecord,
  isAccess,
  isAtByte,
  MAP_FLAG,
  OPTION,
  PAGE_SIZE,
  SAFEGUARD,
  type TaskRecord,
  VM_FLAG,
} from '../../wasm/index.ts';
import { rightsInWords } from './calls.ts';
import type { Context } from './context.ts';
import { evictedDuring } from './evictions.ts';
import { replayOutcome } from './replays.ts';

/** Among the line's own process, the newest and the oldest few, since there may be thousands. */
function taskNamed(name: string, { machine, command }: Context): TaskRecord | undefined {
  const likely = [command.pid, machine.summary().lastPid].map((pid) => machine.task(pid));
  return [...likely, ...machine.tasks(0, 8)].find((it) => it?.name === name);
}

function process(name: string, context: Context): Piece {
  const task = taskNamed(name, context);
  return task ? who(task) : code(name);
}

function currentPage({ machine, command }: Context, offset: bigint): Piece {
  return code(
    isAtByte(command)
      ? hex(command.target)
      : commandPageName(machine, command, command.address + offset),
  );
}

function pagesRead({ file, offset, done }: CommandRecord): Phrase {
  const [first, read] = [offset / PAGE_SIZE, done / PAGE_SIZE];
  if (read === 0n) return say`nothing from ${code(file)}`;
  return say`${code(read === 1n ? `${file}[${first}]` : `${file}[${first}:${first + read}]`)}`;
}

function accessOutcome(actor: Piece, context: Context): Phrase {
  const { command, machine } = context;
  const { verb, status, length, value, faults, majorFaults, copies } = command;
  if (status === 'SIGSEGV' || status === 'SIGBUS') {
    return say`The ${verb} stops at ${currentPage(context, command.done)} with ${status}, which would normally kill ${actor}; here it lives on.`;
  }
  if (status === 'ENOMEM') {
    return say`The ${verb} stops at ${currentPage(context, command.done)} because the kernel can get no memory for it, even by evicting or killing.`;
  }
  const single = length === PAGE_SIZE;
  const target = single ? currentPage(context, 0n) : say`${pages(length)} of ${code(command.name)}`;
  const deed =
    verb === 'read'
      ? single
        ? `read ${value} from`
        : 'read'
      : verb === 'write'
        ? `written ${value} to${single ? '' : ' each of'}`
        : verb === 'fetch'
          ? 'run code in'
          : 'touched';
  const cost =
    faults === 0
      ? `with no page fault${machine.mmu().softwareWalk ? '' : ', so the hardware did it alone'}`
      : `at the cost of ${count(faults, 'page fault')}${majorFaults > 0 ? ` (${majorFaults} major, from the disk)` : ''}${copies > 0 ? ` and ${count(copies, 'copied page')}` : ''}`;
  return say`${actor} has ${deed} ${target}, ${cost}.`;
}

function resultOf(context: Context): Phrase {
  const { command, machine } = context;
  const { verb, status, name } = command;
  const [{ now }, counters] = [machine.summary(), machine.counters()];
  const actor = process(command.process, context);
  if (status === 'EDEADLK')
    return say`${actor}'s ${code(verb)} will never end, because it is part of the deadlock.`;
  if (status === 'ESRCH')
    return say`${actor} cannot finish its ${code(verb)}, because ${REFUSALS[command.refusal]}.`;
  if (isAccess(command)) return accessOutcome(actor, context);
  if (status !== 'ok')
    return say`${code(verb)} fails with ${status}, because ${REFUSALS[command.refusal]}.`;
  switch (verb) {
    case 'cgroup':
      return say`${code(command.group)} is a new memory cgroup. Its processes may have ${count(Number(command.size / PAGE_SIZE), 'frame')} of RAM between them.`;
    case 'spawn':
      if (command.group)
        return say`${process(name, context)} is a new process in cgroup ${code(command.group)}, which is charged for every frame that it brings in.`;
      return say`${process(name, context)} is a new process, with no addresses that it may use yet.`;
    case 'mmap':
      return say`${code('mmap')} returns ${code(hex(command.nameStart))}, which ${actor} calls ${code(name)}: ${pages(command.size)} that it may use. ${command.flags & MAP_FLAG.populate ? 'The kernel has taken their faults already' : 'No frame is given yet'}.`;
    case 'fork': {
      const child = taskNamed(name, context);
      if (child?.vmas === 0)
        return say`${code('fork')} is done: ${process(name, context)} starts empty, because ${actor} has no VMAs to copy.`;
      if (!child?.rss)
        return say`${code('fork')} is done: ${process(name, context)} has ${actor}'s VMAs, and maps no frame until it faults.`;
      return say`${code('fork')} is done: ${process(name, context)} shares ${count(child.rss, 'frame')} with ${actor}, and not one page was copied.`;
    }
    case 'exit': {
      const orphan = machine.danglingFrame();
      if (orphan)
        return say`${actor} is gone and anon_vma ${letter(orphan.anonVma)} has been freed, but frame ${orphan.pfn} is still mapped and still points at it.`;
      return say`${actor} is gone, which leaves ${count(counters.nr_anon_pages, 'frame')} in use for the processes' own pages.`;
    }
    case 'thread':
      return say`${code(name)} is a new thread of ${actor}: it uses the very same page tables, so nothing was copied.`;
    case 'exec':
      return say`${actor} now has an empty address space, where Linux would map the new program.`;
    case 'brk':
      return say`${actor}'s heap, ${code(name)}, is now ${pages(command.size)} from ${code(hex(command.nameStart))}.`;
    case 'truncate':
      return say`${code(command.file)} now ends after ${pages(command.size)}, and touching a mapping beyond that gives SIGBUS.`;
    case 'file':
      return say`${code(command.file)} is a file of ${pages(command.size)} ${command.flags & OPTION.sparse ? 'of holes, which read as zeros' : 'on the disk'}, and none of it is in RAM yet.`;
    case 'pread':
      return say`${actor} has read ${pagesRead(command)} with ${code('pread')}, and the page cache now holds ${count(counters.nr_file_pages - counters.nr_swapcached, 'page')}.`;
    case 'reclaim': {
      const evicted = evictedDuring(context);
      const short = !(command.flags & OPTION.all) && command.done * PAGE_SIZE < command.size;
      if (!evicted) return say`Reclaim found no page that it could evict yet.`;
      return say`Reclaim has evicted ${evicted}.${short ? ' It could free no more.' : ''}`;
    }
    case 'mlock':
    case 'munlock':
      return say`${code(verb)} is done, which leaves ${count(counters.nr_mlock, 'page')} locked in RAM.`;
    case 'compute':
      return say`${actor} has used ${duration(Number(command.size))} of CPU time, and the time is now ${duration(now)}.`;
    case 'sleep':
      return say`${command.process ? say`${actor} wakes` : 'The pause is over'}, and the time is now ${duration(now)}.`;
    case 'sample':
      // A scenario that is imported from maps ends with one.
      if (command.process && context.settings.residency !== 'known')
        return say`This is ${actor} as the file shows it, with ${count(machine.task(command.pid)?.vmas ?? 0, 'VMA')}. The steps before this one only rebuild it, and are not its history.`;
      return say`The counters are noted, ${duration(now)} after the boot.`;
    case 'mprotect':
      return say`${code('mprotect')} is done, so ${actor} may now ${command.prot && !command.impliedProt && !(command.prot & VM_FLAG.write) ? 'only ' : ''}${rightsInWords(command.prot)} that range${command.impliedProt ? `, and ${rightsInWords(command.impliedProt)} it too, since this MMU cannot forbid that` : ''}.`;
    case 'mremap':
      return say`${code('mremap')} returns ${code(hex(command.nameStart))}, which ${actor} calls ${code(name)}, and ${command.copies ? `it had to copy ${count(command.copies, 'page')}` : 'not one page was copied'}.`;
    case 'remap_file_pages':
      return say`${code(verb)} is done: that range now shows another part of the file, whose pages the kernel has mapped at once.`;
    case 'push':
      return say`${actor} notes ${pages(command.length)} at ${code(hex(command.address))} at the back of the queue, which now holds ${count(command.value, 'mapping')}; the kernel is not involved.`;
    case 'take':
      return say`${actor} takes ${pages(command.length)} at ${code(hex(command.address))} out of the queue as ${code(name)}, which leaves ${count(command.value, 'mapping')} in it and unmaps nothing.`;
    case 'setuid':
      return say`${actor} now has uid ${command.value}, and still has all the memory that it had before.`;
    case 'ptrace':
      return command.length === PAGE_SIZE
        ? say`${actor} has read ${command.value} out of ${process(command.tracee, context)}'s memory.`
        : say`${actor} has read ${pages(command.length)} out of ${process(command.tracee, context)}'s memory.`;
    case 'turn':
      return say`From here on, ${code(Object.keys(SAFEGUARD)[command.flags] ?? '')} is ${command.value ? 'on' : 'off'}.`;
    case 'references':
      return say`The string of page numbers is ready to be replayed.`;
    case 'replay':
      return replayOutcome(machine.replays());
    case 'tally':
      return say`${actor} has finished a job, which makes ${counters.tally} in all.`;
    case 'wait':
      return say`${actor} has no children left to wait for.`;
    case 'fail':
      return say`Of the times that the next line asks for memory, number ${command.value} is going to fail, as if RAM had run out just then.`;
    case 'munmap':
      return say`${code('munmap')} is done, so ${actor} may no longer use that range.`;
    case 'malloc':
      return say`${code('malloc')} returns ${code(hex(command.nameStart))}, which ${actor} calls ${code(name)}: ${count(command.size, 'byte')} that it may use.`;
    case 'free':
      return say`${code('free')} is done, and ${actor} has ${count(machine.task(command.pid)?.rss ?? 0, 'page')} in RAM.`;
    case 'madvise':
      if (command.value === ADVICE.free)
        return say`${code('madvise')} is done. The pages still count in ${actor}'s RSS, and a write takes one back with no call.`;
      if (command.value !== ADVICE.dontneed)
        return say`${code('madvise')} has only marked the range. From now on, a fault there ${command.value === ADVICE.hugepage ? 'may get a' : 'gets no'} huge page.`;
      return say`${code('madvise')} is done, so ${actor}'s next touch there will fault, just as its first did.`;
    case 'alloc_pages':
      return say`${code(name)} is the block at ${frameRange(Number(command.nameStart / PAGE_SIZE), 2 ** command.value)}. That leaves ${count(counters.nr_free_pages, 'frame')} free.`;
    case 'free_pages':
      return say`${code(name)} has been given back, which makes ${count(counters.nr_free_pages, 'frame')} free. The largest free block has ${number(2 ** machine.buddyinfo().findLastIndex(Boolean))}.`;
    default:
      return say`The walk for ${actor} is over. It changed nothing, but an eviction would have emptied each PTE that it found.`;
  }
}

/** What a line has done to the slabs, where they are all that the reader sees. */
function slabOutcome(context: Context): Phrase {
  const { command, machine } = context;
  const { objects = 0, frames = 0 } = machine.caches()[0] ?? {};
  return say`After ${process(command.process, context)}'s ${code(command.verb)}, the kernel has ${count(objects, 'VMA')} in ${count(frames, 'slab')}.`;
}

export function outcome(context: Context): Phrase {
  const {
    command: { verb, status },
    views,
  } = context;
  if (
    views.join() === 'slabs' &&
    status === 'ok' &&
    /^(mmap|munmap|mprotect|fork|exit)$/.test(verb)
  )
    return slabOutcome(context);
  const evicted = !['reclaim', 'replay'].includes(context.command.verb) && evictedDuring(context);
  return evicted
    ? say`${resultOf(context)} Meanwhile reclaim evicted ${evicted}.`
    : resultOf(context);
}
