// The processes and the addresses that a step is about, which a picture keeps in sight.
import { commandAddress } from '../../../lib/timeline/index.ts';
import type { Tracepoint } from '../../engine/snapshot.ts';

/** Steps that name only a frame, whose page is not the one that the line is using. */
const EVICTION = ['evict', 'page_written', 'scan_page', 'scan_verdict', 'write_done'];

export interface Focus {
  readonly pids: readonly number[];
  /** The most important first. */
  readonly addresses: readonly bigint[];
}

export const defined = <T>(items: readonly (T | undefined | false)[]): T[] =>
  items.filter((item): item is T => item !== undefined && item !== false);

export function focusOf({ event, machine, pin, pinFirst }: Tracepoint): Focus {
  const command = machine.command();
  const newest = command?.verb === 'fork' || command?.verb === 'spawn';
  const { runningPid, lastPid, lastAddress } = machine.summary();
  return {
    pids: defined([
      pin?.pid,
      'task' in event && event.task.pid,
      'parent' in event && event.parent.pid,
      'tracer' in event && event.tracer.pid,
      newest && lastPid,
      runningPid,
    ]),
    addresses: defined([
      pinFirst && pin?.address,
      'address' in event && event.kind !== 'vma_split' && event.address,
      'vma' in event && event.vma.start,
      EVICTION.includes(event.kind) &&
        'frame' in event &&
        machine.mappers(event.frame.pfn, 1)[0]?.address,
      commandAddress(command),
      pin?.address,
      lastAddress,
    ]),
  };
}
