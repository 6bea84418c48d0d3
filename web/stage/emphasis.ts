// What stands out on the stage: what the step is about, and what goes with the reader's selection.
import type { TraceEvent } from '../../wasm/index.ts';
import { isAccess } from '../../wasm/index.ts';
import { frameOf, type Picture, pagesOf, shown } from '../engine/picture.ts';
import { gapKeys } from '../views/gaps.ts';
import { guardedKey } from '../views/locks.ts';
import { markerKey } from '../views/rmap.ts';
import { keys, type Node, type Scene } from './scene.ts';

export type Badge = 'fault' | 'hit' | 'miss';

export interface Emphasis {
  /** The most important first. */
  readonly active: readonly string[];
  readonly badges: ReadonlyMap<string, Badge>;
  /** For a box that appears in this step, the box that it is a copy of. */
  readonly origins: ReadonlyMap<string, string>;
  /** What the process that runs this line is doing. */
  readonly activity:
    | { readonly pid: number; readonly text: string; readonly alarm: boolean }
    | undefined;
}

function activeKeys(event: TraceEvent, picture: Picture): string[] {
  const active: string[] = [];
  const { kind } = event;
  if (kind === 'tlb_hit' || kind === 'tlb_fill')
    active.push(keys.tlb(event.task.pid, event.address));
  if ('waiter' in event) {
    const { lock, waiter } = event;
    return [keys.party(lock.serial, waiter), keys.lock(lock.serial), guardedKey(lock, picture)];
  }
  if (kind === 'walk_step') return [keys.table(event.level)];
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
  if ('frame' in event) active.push(keys.frame(event.frame.pfn), keys.tile(event.frame));
  if (kind === 'pte_aged' || kind === 'pte_evict')
    active.push(keys.mapper(event.task.pid, event.address));
  const marker = markerKey(picture.rmap);
  if (marker) active.push(marker);
  if (kind === 'rmap_start') active.push('rmap:frame');
  if (kind === 'secret_leak') active.push('tally:leaks');
  if (kind === 'clear_skipped') active.push('tally:skipped');
  if (kind === 'scan_verdict') active.push('scan:verdict');
  if (kind === 'gate_closed') active.push(`belt:${event.list}`);
  if (kind === 'kswapd_wake' || kind === 'kswapd_sleep') active.push('status:kswapd');
  if (kind === 'congestion_wait' || kind === 'page_wait') active.push('status:disk');
  if (kind === 'direct_reclaim' || kind === 'out_of_memory') active.push('gauge');
  if (kind === 'page_copied') active.push(keys.frame(event.oldFrame.pfn));

  if (kind === 'rmap_start' || kind === 'rmap_done') active.push(keys.anonVma(event.frame.anonVma));
  if ('anonVma' in event) active.push(keys.anonVma(event.anonVma.id));
  if (kind === 'rmap_visit') active.push(keys.link(event.frame.anonVma, event.vma.id));
  else if ('vma' in event) active.push(keys.vma(event.vma.id));
  if (kind === 'vma_split') active.push(keys.vma(event.rest.id));
  if (kind === 'anon_vma_inherit')
    active.push(...picture.anonVmas.map(({ id }) => keys.link(id, event.vma.id)));
  return active.length === 0 && 'task' in event ? [keys.process(event.task.pid)] : active;
}

/** The MMU raises a fault before the kernel's handler is on the stack. */
const inFault = ({ event, stack }: Picture): boolean =>
  event.kind === 'page_fault' || stack.some((call) => call.function === 'do_page_fault');

function badgesOf(picture: Picture): Map<string, Badge> {
  const { event } = picture;
  if (event.kind === 'rmap_probe') {
    return new Map([[keys.page(event.task.pid, event.address), event.hit ? 'hit' : 'miss']]);
  }
  if (event.kind === 'rmap_visit') {
    const badge = event.hit ? 'hit' : 'miss';
    const page = keys.page(event.task.pid, event.address);
    return new Map([page, keys.link(event.frame.anonVma, event.vma.id)].map((key) => [key, badge]));
  }
  return new Map(
    inFault(picture) && 'address' in event
      ? [[keys.page(event.task.pid, event.address), 'fault']]
      : [],
  );
}

function originsOf(picture: Picture): Map<string, string> {
  const { event } = picture;
  if (event.kind === 'page_copied')
    return new Map([[keys.frame(event.frame.pfn), keys.frame(event.oldFrame.pfn)]]);
  if (event.kind === 'scan_page')
    return new Map([[`scan:${keys.tile(event.frame)}`, keys.tile(event.frame)]]);
  if (event.kind === 'vma_split')
    return new Map([[keys.vma(event.vma.id), keys.vma(event.rest.id)]]);
  if (event.kind !== 'vma_dup') return new Map();
  const inherited = pagesOf(picture).filter(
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

function activityOf(picture: Picture): Emphasis['activity'] {
  const { command, event, actor, stack } = picture;
  if (!command || actor !== 'command' || event.kind === 'command_end' || command.verb === 'rmap')
    return undefined;
  const { verb, pid, value } = command;
  if (event.kind.startsWith('segv')) return { pid, text: 'SIGSEGV', alarm: true };
  if (event.kind === 'secret_leak') return { pid, text: 'LEAK', alarm: true };
  if (event.kind === 'sigbus') return { pid, text: 'SIGBUS', alarm: true };
  if (stack.some((call) => call.function === 'direct_reclaim_step'))
    return { pid, text: 'reclaiming', alarm: true };
  if (inFault(picture)) return { pid, text: 'page fault', alarm: true };
  const text = verb === 'write' ? `write ${value}` : isAccess(command) ? verb : `${verb}()`;
  return { pid, text, alarm: false };
}

export function emphasise(picture: Picture): Emphasis {
  return {
    active: picture.waiting ? [] : [...activeKeys(picture.event, picture), ...gapKeys(picture)],
    badges: badgesOf(picture),
    origins: originsOf(picture),
    activity: activityOf(picture),
  };
}

/** A frame, wherever it shows: its entries, their VMAs, its anon_vma, translations and tile. */
function frameKeys(pfn: number, picture: Picture): string[] {
  const anonVma = picture.frames.find((frame) => frame.pfn === pfn)?.anonVma ?? 0;
  const mappers = pagesOf(picture).filter((page) => frameOf(page) === pfn);
  const tiles = picture.belts.flatMap(({ head, tail }) => [...head, ...tail]);
  return [
    keys.frame(pfn),
    ...tiles.filter((tile) => tile.pfn === pfn).map(keys.tile),
    keys.anonVma(anonVma),
    ...mappers.flatMap(({ process, address, vma }) => [
      keys.page(process.pid, address),
      keys.tlb(process.pid, address),
      keys.vma(vma.id),
      keys.link(anonVma, vma.id),
    ]),
  ];
}

function relatedKeys(node: Node, picture: Picture): string[] {
  const vmaKeys = (id: number): string[] => {
    const pages = pagesOf(picture).filter(({ vma }) => vma.id === id);
    const chain = pages[0]?.vma.chain ?? [];
    return [
      keys.vma(id),
      ...chain.flatMap((it) => [keys.anonVma(it), keys.link(it, id)]),
      ...pages.flatMap((page) => [
        keys.page(page.process.pid, page.address),
        keys.frame(frameOf(page) ?? -1),
      ]),
    ];
  };
  switch (node.kind) {
    case 'page':
      return [keys.vma(node.page.vma.id), ...frameKeys(frameOf(node.page) ?? -1, picture)];
    case 'frame':
      return frameKeys(node.frame.pfn, picture);
    case 'tile':
      return frameKeys(node.tile.pfn, picture);
    case 'tlb':
      return frameKeys(node.entry.pfn, picture);
    case 'vma':
      return vmaKeys(node.vma.id);
    case 'link':
      return vmaKeys(node.link.id);
    case 'process':
      return shown(node.process.areas).flatMap(({ id }) => vmaKeys(id));
    case 'cell':
      return (picture.locks?.queues ?? [])
        .filter(({ lock }) => keys.lock(lock.serial) === node.key)
        .flatMap(({ lock, parties }) => [
          guardedKey(lock, picture),
          ...parties.flatMap(({ name, pid }) => [keys.party(lock.serial, name), keys.process(pid)]),
        ]);
    case 'anon_vma': {
      const { id, listed } = node.anonVma;
      const frames = picture.frames.filter(({ anonVma }) => anonVma === id);
      return [
        ...frames.map(({ pfn }) => keys.frame(pfn)),
        ...listed.flatMap((vma) => [keys.link(id, vma.id), keys.vma(vma.id)]),
      ];
    }
    default:
      return [];
  }
}

/** The keys that a selection lights, its own included; nothing if it is not on the stage. */
export function litBy(
  selected: string | undefined,
  scene: Scene,
  picture: Picture,
): Set<string> | undefined {
  const node = scene.nodes.find(({ key }) => key === selected);
  return node && node.kind !== 'more'
    ? new Set([node.key, ...relatedKeys(node, picture)])
    : undefined;
}
