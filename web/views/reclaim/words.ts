// What the picture of reclaim says of a page, of the scan and of whoever is at work.

import { duration, hex } from '../../../lib/text/index.ts';
import {
  type EvictReason,
  isAccess,
  PAGE_SIZE,
  type TraceEvent,
  type Verdict,
} from '../../../wasm/index.ts';
import { joined } from '../../ui/tables/table.ts';
import { defined } from '../common/focus.ts';
import type { Evicted, ListedPage, ReclaimCapture, ReclaimStep } from './capture.ts';

/** A frame that is freed and used again holds another page, which must not glide from the first. */
export const listedKey = ({ pfn, name }: Pick<ListedPage, 'pfn' | 'name'>): string =>
  `listed:${pfn}:${name}`;
export const pteKey = (pid: number, address: bigint): string => `pte:${pid}:${address}`;

export const pagesIn = ({ lists }: ReclaimCapture): ListedPage[] =>
  lists.flatMap(({ head, tail }) => [...head, ...tail]);

/** The page that the step is about, if it is on a list. */
export function subjectOf(step: ReclaimStep): ListedPage | undefined {
  const { event } = step;
  return 'frame' in event ? pagesIn(step).find(({ pfn }) => pfn === event.frame.pfn) : undefined;
}

/** What the frame itself notes, the most telling first. */
export function flagsOf({
  seen,
  referenced,
  locked,
  writeback,
  swapSlot,
  mapcount,
}: ListedPage): string[] {
  return defined([
    locked && 'reading',
    writeback && 'writing',
    swapSlot > 0 && !seen.dirty && mapcount === 0 && 'on disk too',
    seen.executable && 'code',
    referenced && 'referenced',
    seen.dirty && 'dirty',
  ]);
}

export function stateOf(page: ListedPage): string {
  const use = page.mapcount === 0 ? 'unmapped' : page.seen.accessed ? 'accessed' : 'not accessed';
  return [use, ...flagsOf(page)].join(', ');
}

export interface Ruling {
  /** The reason, and what follows from it. */
  readonly says: string;
  readonly tone: 'spared' | 'alarmed' | 'inked';
}

const VERDICTS: Record<Verdict, Ruling> = {
  protect: { says: 'code that ran: stays active', tone: 'spared' },
  deactivate: { says: 'was at the active tail: deactivated', tone: 'inked' },
  busy: { says: 'disk not finished: back to the head', tone: 'inked' },
  activate: { says: 'was accessed: activated', tone: 'spared' },
  no_swap: { says: 'swap is full: activated', tone: 'inked' },
  rewritten: { says: 'written since MADV_FREE: kept', tone: 'spared' },
  mlocked: { says: 'mlock: unevictable', tone: 'inked' },
  mapped: { says: 'still mapped: back to the head', tone: 'inked' },
  keep: { says: 'dirty, read lately: back to the head', tone: 'inked' },
  write: { says: 'waits for its write: back to the head', tone: 'inked' },
  first_touch: { says: 'one touch: flag set, back to the head', tone: 'inked' },
  second_touch: { says: 'second touch: activated', tone: 'spared' },
  shared: { says: 'used through several PTEs: activated', tone: 'spared' },
  code: { says: 'code that ran: activated', tone: 'spared' },
  token: { says: 'swap token: activated', tone: 'inked' },
  writeback: { says: 'being written: set aside', tone: 'inked' },
  dirty: { says: 'dirty: set aside for the flusher', tone: 'inked' },
  free: { says: 'evicted', tone: 'alarmed' },
};

const EVICTING: Record<EvictReason, string> = {
  unused: 'not accessed',
  read_once: 'used just once',
  forced: 'all must go',
};

/** What has just been found out or decided about the step's page. */
export function rulingOf(event: TraceEvent): Ruling | undefined {
  switch (event.kind) {
    case 'scan_page':
      return { says: 'at the tail: was it used?', tone: 'inked' };
    case 'pte_aged':
      return event.young
        ? { says: 'accessed bit was 1: cleared', tone: 'spared' }
        : { says: 'accessed bit is 0', tone: 'alarmed' };
    case 'scan_verdict':
      return VERDICTS[event.verdict];
    case 'evict':
      return { says: `${EVICTING[event.reason]}: evict`, tone: 'alarmed' };
    case 'pte_evict':
      return { says: 'unmapped', tone: 'alarmed' };
    case 'swap_full':
      return { says: 'swap is full: stays', tone: 'inked' };
    case 'page_promoted':
      return { says: 'second read: activated', tone: 'spared' };
    case 'page_referenced':
      return { says: 'first read: flag set', tone: 'inked' };
    case 'lru_add':
      return event.frame.list.startsWith('active') && (event.frame.file || event.frame.swapSlot)
        ? { says: 'came back soon: starts active', tone: 'spared' }
        : { says: 'new: joins at the head', tone: 'inked' };
    case 'shadow_left':
      return { says: 'leaves a shadow entry', tone: 'inked' };
    case 'pte_cleaned':
      return { says: 'its PTE is made read-only', tone: 'inked' };
    case 'cache_hit':
    case 'swap_cache_hit':
      return { says: 'found in RAM', tone: 'spared' };
    case 'write_done':
      return event.rotated ? { says: 'written: moved to the tail', tone: 'inked' } : undefined;
    default:
      return undefined;
  }
}

export const evictedWords = ({ name, reason }: Evicted): string =>
  `${name} evicted: ${EVICTING[reason]}`;

/** Who is at work. */
export function headingOf({ actor, activity, command, event }: ReclaimStep): string {
  if (event.kind.startsWith('oom_') || event.kind === 'out_of_memory')
    return 'Out of memory: the OOM killer runs';
  if (actor === 'kswapd') return 'kswapd reclaims in the background';
  if (actor === 'flusher') return 'The flusher saves dirty pages';
  if (event.kind === 'flusher_wake') return 'The flusher wakes';
  if (actor === 'disk') return 'The disk has finished a transfer';
  if (!command) return '';
  const { process, verb, file, offset, size } = command;
  if (activity === 'direct_reclaim') return `${process} is stalled in direct reclaim`;
  if (verb === 'reclaim')
    return event.kind === 'command_end' ? 'Reclaim has finished' : 'Reclaim scans the lists';
  if (verb === 'sleep') return `${duration(Number(size))} of waiting`;
  if (activity === 'fault' || event.kind === 'page_fault') return `${process} takes a page fault`;
  if (verb !== 'pread')
    return isAccess(command)
      ? `${process} ${ACCESSES[command.verb]} ${command.name || hex(command.target)}`
      : joined(': ', process, verb);
  const [first, end] = [offset / PAGE_SIZE, (offset + size + PAGE_SIZE - 1n) / PAGE_SIZE];
  return `${process} reads ${file}[${end - first > 1n ? `${first}:${end}` : first}] with pread`;
}

const ACCESSES = { read: 'reads', write: 'writes to', touch: 'writes to', fetch: 'runs' };
