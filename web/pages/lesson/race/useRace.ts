// A student's schedule for a race: what is stored, and what the simulator makes of it.
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import {
  attemptOf,
  type Judgement,
  movesIn,
  scheduleLine,
  turnsIn,
} from '../../../../lib/check/index.ts';
import type { Challenge } from '../../../../lib/lesson/index.ts';
import type { Stand } from '../../../../wasm/index.ts';
import type { Run } from '../../../engine/engine.ts';
import type { Snapshot } from '../../../engine/snapshot.ts';
import { chooseStops } from '../../../figure/player/stops.ts';
import { type RunHandle, useRun } from '../../../figure/useRun.ts';
import { fieldsIn, useStored } from '../../../ui/storage.ts';
import { type Assignment, store } from '../solved.ts';

/** A moment at which a CPU is chosen, and what came of the choice. */
export interface Turn {
  readonly step: number;
  readonly cpu: number;
  readonly stands: readonly Stand[];
  readonly events: readonly Pick<Snapshot, 'event' | 'sentence'>[];
}

export interface Played {
  readonly run: Run;
  /** Those of the student's moves that the race had a use for. */
  readonly moves: readonly number[];
  /** Up to the race's end, which after those moves is the lowest CPU's way. */
  readonly turns: readonly Turn[];
  readonly over: boolean;
  /** Nothing until it is over, or harm has been done that no move can undo. */
  readonly judgements: readonly Judgement[] | undefined;
  readonly guarded: boolean;
}

export interface Racing {
  readonly handle: RunHandle;
  /** It may be a move behind. */
  readonly played: Played | undefined;
  readonly guarded: boolean;
  readonly solved: boolean;
  setMoves(moves: readonly number[]): void;
  setGuarded(guarded: boolean): void;
}

const HARM = /^(secret_leak|pte_overwritten|deadlock)$/;
const REQUEST = { views: ['race'], columns: 1 } as const;

function turnsOf(steps: readonly number[], snapshots: readonly Snapshot[]): Turn[] {
  const turns: (Turn & { events: Snapshot[] })[] = [];
  for (const [at, snapshot] of snapshots.entries()) {
    const { event, stands = [] } = snapshot;
    if (event.kind === 'race_turn') {
      const events = stands[event.cpu]?.stance === 'running' ? [] : [snapshot];
      turns.push({ step: steps[at] ?? 0, cpu: event.cpu, stands, events });
    } else turns.at(-1)?.events.push(snapshot);
  }
  return turns;
}

async function play(run: Run, challenge: Challenge, line: string): Promise<Played | undefined> {
  const turnSteps = turnsIn(run.outline);
  const seen = chooseStops(run.outline, () => ({ views: REQUEST.views, pace: 'step' }));
  const steps = [...turnSteps, ...seen.filter((it) => it > (turnSteps[0] ?? 0))].sort(
    (a, b) => a - b,
  );
  const snapshots = await run.snapshots(steps, REQUEST);
  if (snapshots.length < steps.length) return undefined;
  const turns = turnsOf(steps, snapshots);
  const moves = movesIn(line).slice(0, turns.length);
  const over = moves.length === turns.length;
  const harmed = turns
    .slice(0, moves.length)
    .some(({ events }) => events.some(({ event }) => HARM.test(event.kind)));
  const queries = challenge.goals.map(({ query }) => query);
  const judgements =
    over || harmed ? await run.judge(queries, attemptOf(challenge, [line]).starts) : undefined;
  const guarded = Object.entries(run.settings).some(
    ([name, value]) => name === challenge.safeguard && value === 'on',
  );
  return { run, moves, turns, over, judgements, guarded };
}

export function useRace(
  key: string,
  challenge: Challenge,
  onSolved?: Assignment['onSolved'],
): Racing {
  const { edits, solved: everSolved } = fieldsIn(useStored(key));
  const line = scheduleLine(movesIn(Array.isArray(edits) ? String(edits[0]) : ''));
  const [guarded, setGuarded] = useState(false);
  const { scenario } = useMemo(() => attemptOf(challenge, [line]), [challenge, line]);
  const overrides = useMemo(
    () => ({ [challenge.safeguard ?? '']: guarded ? 'on' : 'off' }),
    [challenge, guarded],
  );
  const handle = useRun(scenario, overrides);
  const { run } = handle;
  const [played, setPlayed] = useState<Played>();
  useEffect(() => {
    if (run?.text !== scenario) return;
    let wanted = true;
    void play(run, challenge, line).then((it) => wanted && it && setPlayed(it));
    return () => {
      wanted = false;
    };
  }, [run, scenario, challenge, line]);

  const { judgements = [] } = played ?? {};
  const solved = judgements.length > 0 && judgements.every(({ met }) => met);
  useEffect(() => {
    if (solved && !everSolved) store(key, { solved });
  }, [key, solved, everSolved]);
  const tell = useEffectEvent(() => onSolved?.([scheduleLine(played?.moves ?? [])]));
  useEffect(() => void (solved && tell()), [solved]);
  return {
    ...{ handle, played, guarded, solved, setGuarded },
    setMoves: (moves) => store(key, { edits: [scheduleLine(moves)] }),
  };
}
