// The scheduler's controls: a button over each CPU, and undo between them.
import type { JSX } from 'react';
import type { Stand } from '../../../../wasm/index.ts';
import { nextMoveOf, obstacleOf } from '../../../narration/stands.ts';
import type { Played } from './useRace.ts';

interface Props {
  readonly played: Played;
  /** How many moves the picture shows. A new move takes the place of any after those. */
  readonly made: number;
  readonly cpus: number;
  onMoves(moves: readonly number[]): void;
}

function whatNext(stand: Stand | undefined, scenario: string): string {
  if (!stand) return 'The race is over';
  const obstacle = obstacleOf(stand);
  return obstacle ? `It ${obstacle}` : `Next: ${nextMoveOf(stand, scenario)}`;
}

export function Moves({ played, made, cpus, onMoves }: Props): JSX.Element {
  const { turns, moves, run } = played;
  const [kept, stands] = [moves.slice(0, made), turns[made]?.stands];
  const buttons = Array.from({ length: cpus }, (_, cpu) => {
    const stand = stands?.[cpu];
    const able = stand?.stance === 'running';
    return (
      <button
        // biome-ignore lint/suspicious/noArrayIndexKey: a CPU is its number.
        key={cpu}
        type="button"
        className={able ? 'primary move' : 'move'}
        aria-disabled={!able}
        onClick={() => able && onMoves([...kept, cpu])}
      >
        <strong>Move CPU {cpu}</strong> <span>{whatNext(stand, run.text)}</span>
      </button>
    );
  });
  const canFinish = made === moves.length && !played.over;
  return (
    <fieldset className="moves">
      <legend className="spoken">Choose the CPU that moves next</legend>
      {buttons[0]}
      <div>
        <button
          type="button"
          aria-disabled={made === 0}
          onClick={() => made > 0 && onMoves(kept.slice(0, -1))}
        >
          Undo
        </button>
        <button
          type="button"
          aria-disabled={!canFinish}
          data-tip="Give every move that is left to the lowest CPU that can take it"
          onClick={() => canFinish && onMoves(turns.map(({ cpu }) => cpu))}
        >
          Play out
        </button>
      </div>
      {buttons.slice(1)}
    </fieldset>
  );
}
