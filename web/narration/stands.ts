// Where a CPU stands, in a few words.

import { splitLines } from '../../lib/text/index.ts';
import type { Stand } from '../../wasm/index.ts';
import { lockName } from './locks.ts';

/** `write heap 7`, from the scenario's text. */
export function commandAtLine(scenario: string, line: number): string {
  const text = splitLines(scenario)[line - 1] ?? '';
  return text
    .replace(/#.*/, '')
    .replace(/^[^:]*:/, '')
    .trim();
}

export const pageLockName = (pfn: number): string => `frame ${pfn}'s lock`;

/** It has asked for a lock, and somebody else has it. */
export const isWaiting = ({ stance, wants, awaitedPage }: Stand): boolean =>
  stance === 'spinning' || (stance === 'asleep' && (wants !== undefined || awaitedPage > 0));

function awaited({ wants, awaitedPage }: Stand): string {
  return wants ? lockName(wants) : pageLockName(awaitedPage);
}

/** `spins`, `in the kernel`. */
export function stanceOf(stand: Stand): string {
  const running = stand.stack.length > 0 ? 'in the kernel' : 'in user mode';
  const asleep = isWaiting(stand) ? 'sleeps for a lock' : 'sleeps';
  return { none: 'idle', running, spinning: 'spins', asleep, disk: 'waits for the disk' }[
    stand.stance
  ];
}

/** Why it cannot move in a race, if it cannot. */
export function obstacleOf(stand: Stand): string | undefined {
  if (stand.stance === 'running') return undefined;
  if (stand.stance === 'none') return 'has finished';
  if (!isWaiting(stand)) return stanceOf(stand);
  return `${stand.stance === 'spinning' ? 'spins' : 'sleeps'}, waiting for ${awaited(stand)}`;
}

/** What its next move in a race starts with: `take the LRU lock`. */
export function nextMoveOf(stand: Stand, scenario: string): string {
  const { move, line, wants, holds } = stand;
  const held = holds.at(-1);
  if (move === 'command') return `run ${commandAtLine(scenario, line)}`;
  if (move === 'lock' && wants) return `ask for ${lockName(wants)}`;
  if (move === 'unlock' && held) return `release ${lockName(held)}`;
  return 'go on, now that its wait is over';
}
