// What stands out in the picture of memory: what the step is about, and what goes with a selection.

import { formatRights } from '../../../lib/scenario/index.ts';
import { type CommandRecord, isAccess, type TraceEvent } from '../../../wasm/index.ts';
import { keys } from '../../stage/keys.ts';
import type { Badge, Emphasis } from '../../stage/picture.ts';
import { homeOf } from '../common/disk.ts';
import { transferKey } from '../common/disk-drawing.ts';
import { frameOf, type PlacedPage, pagesOf } from '../common/processes.ts';
import type { MemoryStep, ShownAnonVma } from './capture.ts';
import { arrowKey, linkKey, tlbKey } from './keys.ts';

/** What the process that runs this line is doing. */
export interface Doing {
  readonly pid: number;
  readonly text: string;
  readonly alarm: boolean;
}

const mappersOf = (pfn: number, snapshot: MemoryStep): PlacedPage[] =>
  pagesOf(snapshot).filter((page) => frameOf(page) === pfn);

function activeKeys(event: TraceEvent, snapshot: MemoryStep): string[] {
  const active: string[] = [];
  const { kind } = event;
  if (kind === 'walk_step') return [];
  if (kind === 'tlb_hit' || kind === 'tlb_fill') active.push(tlbKey(event.task.pid, event.address));
  if (kind === 'tlb_flush' || kind === 'switch_mm') active.push('band:tlb');
  const pageUntouched = [
    'frame_cleared',
    'page_copied',
    'page_add_rmap',
    'table_alloc',
    'vma_split',
    'vma_merge',
    'tlb_hit',
  ].includes(kind);
  // A probe that misses may have tried an address that its process does not even have.
  if (kind === 'rmap_probe' && !event.hit) active.push(keys.process(event.task.pid));
  else if ('address' in event && !pageUntouched)
    active.push(keys.page(event.task.pid, event.address));
  if ('frame' in event) active.push(keys.frame(event.frame.pfn));
  if (kind === 'cache_fill' || kind === 'page_written') active.push(homeOf(event.frame) ?? '');
  if (kind === 'page_copied') active.push(keys.frame(event.oldFrame.pfn));

  if (kind === 'rmap_start' || kind === 'rmap_done') active.push(keys.anonVma(event.frame.anonVma));
  if ('anonVma' in event) active.push(keys.anonVma(event.anonVma.id));
  if (kind === 'rmap_visit') active.push(linkKey(event.frame.anonVma, event.vma.id));
  else if ('vma' in event) active.push(keys.vma(event.vma.id));
  if (kind === 'vma_split') active.push(keys.vma(event.rest.id));
  if (kind === 'anon_vma_inherit')
    active.push(...snapshot.anonVmas.map(({ id }) => linkKey(id, event.vma.id)));
  if (kind === 'cow_shared')
    active.push(
      ...mappersOf(event.frame.pfn, snapshot).map(({ process, address }) =>
        arrowKey(keys.page(process.pid, address)),
      ),
    );
  return active.length === 0 && 'task' in event ? [keys.process(event.task.pid)] : active;
}

/** The MMU raises a fault before the kernel's handler has begun. */
const inFault = ({ event, activity }: MemoryStep): boolean =>
  event.kind === 'page_fault' || activity === 'fault';

export function badgesOf(snapshot: MemoryStep): Map<string, Badge> {
  const { event } = snapshot;
  if (event.kind === 'rmap_probe') {
    return new Map([[keys.page(event.task.pid, event.address), event.hit ? 'hit' : 'miss']]);
  }
  if (event.kind === 'rmap_visit') {
    const badge = event.hit ? 'hit' : 'miss';
    const page = keys.page(event.task.pid, event.address);
    return new Map([page, linkKey(event.frame.anonVma, event.vma.id)].map((key) => [key, badge]));
  }
  return new Map(
    inFault(snapshot) && 'address' in event
      ? [[keys.page(event.task.pid, event.address), 'fault']]
      : [],
  );
}

function originsOf(snapshot: MemoryStep): Map<string, string> {
  const { event } = snapshot;
  if (event.kind === 'page_copied')
    return new Map([[keys.frame(event.frame.pfn), keys.frame(event.oldFrame.pfn)]]);
  if (event.kind === 'cache_fill' || event.kind === 'swap_read')
    return new Map([[transferKey(event.frame), homeOf(event.frame) ?? '']]);
  if (event.kind === 'page_written')
    return new Map([[transferKey(event.frame), keys.frame(event.frame.pfn)]]);
  if (event.kind === 'vma_split')
    return new Map([[keys.vma(event.vma.id), keys.vma(event.rest.id)]]);
  if (event.kind !== 'vma_dup') return new Map();
  const inherited = pagesOf(snapshot).filter(
    ({ process, address }) =>
      process.pid === event.parent.pid && address >= event.vma.start && address < event.vma.end,
  );
  return new Map(
    inherited.flatMap(({ address, vma }): [string, string][] => [
      [keys.vma(event.vma.id), keys.vma(vma.id)],
      [keys.page(event.task.pid, address), keys.page(event.parent.pid, address)],
    ]),
  );
}

const callOf = ({ verb, prot }: CommandRecord): string =>
  `${verb}(${verb === 'mprotect' ? formatRights(prot).slice(0, 3).replaceAll('-', '') || 'none' : ''})`;

/** What a line has done, where the picture would not show its cause. */
function deedOf(command: CommandRecord): string | undefined {
  if (command.status !== 'ok') return undefined;
  if (command.verb === 'write') return `wrote ${command.value}`;
  return command.verb === 'mprotect' ? callOf(command) : undefined;
}

export function doingOf(snapshot: MemoryStep): Doing | undefined {
  const { command, event, actor, activity } = snapshot;
  if (!command || actor !== 'command' || command.verb === 'rmap') return undefined;
  const { verb, pid, value } = command;
  if (event.kind === 'command_end') {
    const text = deedOf(command);
    return text ? { pid, text, alarm: false } : undefined;
  }
  if (event.kind.startsWith('segv')) return { pid, text: 'SIGSEGV', alarm: true };
  if (event.kind === 'secret_leak') return { pid, text: 'LEAK', alarm: true };
  if (event.kind === 'sigbus') return { pid, text: 'SIGBUS', alarm: true };
  if (activity === 'direct_reclaim') return { pid, text: 'reclaiming', alarm: true };
  if (inFault(snapshot)) return { pid, text: 'page fault', alarm: true };
  // Or the PTEs, which are changed afterwards, would seem to contradict their VMA.
  if (verb === 'mprotect' && /^vma_(merge|protect)$/.test(event.kind))
    return { pid, text: 'PTEs change next', alarm: false };
  const text = verb === 'write' ? `write ${value}` : isAccess(command) ? verb : callOf(command);
  return { pid, text, alarm: false };
}

export function emphasise(snapshot: MemoryStep): Emphasis {
  return {
    active: activeKeys(snapshot.event, snapshot),
    badges: badgesOf(snapshot),
    origins: originsOf(snapshot),
  };
}

/** A frame, wherever it shows: its PTEs, their VMAs, its anon_vma and its translations. */
export function withFrame(pfn: number, snapshot: MemoryStep): string[] {
  const anonVma = snapshot.frames.find((frame) => frame.pfn === pfn)?.anonVma ?? 0;
  return [
    keys.frame(pfn),
    keys.anonVma(anonVma),
    ...mappersOf(pfn, snapshot).flatMap(({ process, address, vma }) => [
      keys.page(process.pid, address),
      tlbKey(process.pid, address),
      keys.vma(vma.id),
      linkKey(anonVma, vma.id),
    ]),
  ];
}

export function withVma(id: number, snapshot: MemoryStep): string[] {
  const pages = pagesOf(snapshot).filter(({ vma }) => vma.id === id);
  return [
    keys.vma(id),
    ...(pages[0]?.vma.chain ?? []).flatMap((it) => [keys.anonVma(it), linkKey(it, id)]),
    ...pages.flatMap((page) => [
      keys.page(page.process.pid, page.address),
      keys.frame(frameOf(page) ?? -1),
    ]),
  ];
}

export function withAnonVma({ id, listed }: ShownAnonVma, { frames }: MemoryStep): string[] {
  return [
    ...frames.filter(({ anonVma }) => anonVma === id).map(({ pfn }) => keys.frame(pfn)),
    ...listed.flatMap((vma) => [linkKey(id, vma.id), keys.vma(vma.id)]),
  ];
}
