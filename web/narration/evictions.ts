// Which pages were evicted, and why.
import { code, number, type Phrase, say } from '../../lib/text/index.ts';
import { evictedName } from '../../lib/timeline/index.ts';
import type { EvictReason } from '../../wasm/index.ts';
import type { Context } from './context.ts';

export const EVICTED_BECAUSE: Record<EvictReason, string> = {
  unused: 'reached the tail of the inactive list without being used again',
  read_once: 'reached the tail of the inactive list after only one read',
  forced: 'had to go, since the scenario said to evict everything',
};

/** Those since the line before ended. Nothing if there were none. */
export function evictedDuring({ machine, command }: Context): Phrase | undefined {
  const evictions = machine.evictions().slice(0, Math.min(3, command.evicted)).toReversed();
  const [first] = evictions;
  if (!first) return undefined;
  const others = command.evicted - evictions.length;
  const names = [
    ...evictions.map((it) => code(evictedName(machine, it))),
    ...(others > 0 ? [`${number(others)} more`] : []),
  ];
  const list = names.flatMap((name, at) => [
    at === 0 ? '' : at < names.length - 1 ? ', ' : ' and ',
    name,
  ]);
  const alike =
    evictions.every(({ reason }) => reason === first.reason) &&
    (others === 0 || first.reason === 'forced');
  const why = alike ? EVICTED_BECAUSE[first.reason] : 'reached the tail of the inactive list';
  return say`${list}, which ${why}`;
}
