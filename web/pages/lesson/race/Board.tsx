// The picture of a race, which stands still at each turn.
import { type JSX, use, useMemo, useState } from 'react';
import type { View } from '../../../../lib/lesson/index.ts';
import { plainText } from '../../../../lib/text/index.ts';
import { Figure } from '../../../figure/Figure.tsx';
import { HostContext } from '../../../figure/host.ts';
import { usePlayer } from '../../../figure/player/usePlayer.ts';
import { Moves } from './Moves.tsx';
import type { Played, Turn } from './useRace.ts';

const SENTENCES = 2;
/** These are told only of a move in which little else happens. */
const ROUTINE = /^(lock_(taken|released)|tlb_.*|command_end)$/;

interface Props {
  readonly played: Played;
  readonly solved: boolean;
  readonly views: readonly View[];
  onMoves(moves: readonly number[]): void;
}

function summaryOf({ turns }: Played, made: number): string {
  const turn = turns[made - 1];
  if (!turn) return 'You are the scheduler. Choose the CPU that moves first.';
  const isRoutine = ({ event }: Turn['events'][number]): number => Number(ROUTINE.test(event.kind));
  const chosen = turn.events.toSorted((a, b) => isRoutine(b) - isRoutine(a)).slice(-SENTENCES);
  const told = turn.events.filter((it) => chosen.includes(it));
  return (
    told.map(({ sentence }) => plainText(sentence)).join(' ') ||
    `CPU ${turn.cpu} runs on, up to its next lock.`
  );
}

export function Board({ played, solved, views, onMoves }: Props): JSX.Element {
  const { run, turns, moves } = played;
  const { outline } = run;
  const { stops, range } = useMemo(() => {
    const end = outline.kinds.length - 1;
    const steps = [...turns.map(({ step }) => step), end].slice(0, moves.length + 1);
    return { stops: Uint32Array.from(steps), range: [steps[0] ?? 0, end] as const };
  }, [outline, turns, moves]);
  const [place, setPlace] = useState<{ run: Played['run']; step: number }>();
  const step = place?.run === run ? place.step : (stops.at(-1) ?? 0);
  const player = usePlayer({ outline, stops, step, onStep: (to) => setPlace({ run, step: to }) });
  // The address and a host page follow the lesson's run, and this is another.
  const { keyboard } = use(HostContext);
  const host = useMemo(() => ({ keyboard, onChange() {} }), [keyboard]);
  return (
    <HostContext value={host}>
      <Figure
        {...{ run, player, views, range }}
        summary={
          summaryOf(played, player.index) +
          (solved && player.index === moves.length ? ' Solved.' : '')
        }
        toolbar={() => (
          <Moves {...{ played, onMoves }} made={player.index} cpus={Number(run.settings.cpus)} />
        )}
      />
    </HostContext>
  );
}
