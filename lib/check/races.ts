// Races: their schedules as text, and a search through every order of their moves.
import type { Challenge } from '../lesson/index.ts';
import { compile } from '../scenario/index.ts';
import { InputError, number, type Problem, startOfLine } from '../text/index.ts';
import { eventAt, type Outline, Timeline } from '../timeline/index.ts';
import { attemptOf } from './attempt.ts';
import { judgeGoal, scopeOfAttempt } from './goals.ts';
import type { Traced } from './scopes.ts';

const MAX_ORDERS = 2000;

export const scheduleLine = (moves: readonly number[]): string =>
  ['parallel schedule', ...moves].join(' ');

export const movesIn = (line: string): number[] =>
  (line.replace(/#.*/, '').match(/\d+/g) ?? []).map(Number);

/** The steps at which a CPU is about to be given a move. */
export const turnsIn = (outline: Outline): number[] =>
  [...outline.kinds.keys()].filter((step) => eventAt(outline, step) === 'race_turn');

/** In a race that is a way to end, and no mistake. */
export const endsInDeadlock = (outline: Outline): boolean =>
  outline.kinds.some((_, step) => eventAt(outline, step) === 'deadlock');

export async function traceRace(scenario: string, safeguard: string, on: boolean): Promise<Traced> {
  const timeline = await Timeline.start(compile(scenario, { [safeguard]: on ? 'on' : 'off' }));
  while (timeline.extend(256));
  const outline = timeline.outline();
  if (outline.mistake && !endsInDeadlock(outline)) throw new InputError([outline.mistake]);
  return { timeline, outline };
}

export interface Orders {
  readonly tried: number;
  /** The schedules that meet every goal. */
  readonly harmful: readonly (readonly number[])[];
}

/** Each run shows, at each of its turns, which other CPUs could have moved instead. */
export async function tryEveryOrder(challenge: Challenge, on: boolean): Promise<Orders> {
  const [untried, harmful]: [number[][], number[][]] = [[[]], []];
  let tried = 0;
  for (let start = untried.pop(); start; start = untried.pop()) {
    if (++tried > MAX_ORDERS) {
      const message = `this race has more than ${number(MAX_ORDERS)} orders, which is too many to try`;
      throw new InputError([{ place: startOfLine(challenge.line), message }]);
    }
    const { scenario, starts } = attemptOf(challenge, [scheduleLine(start)]);
    const run = await traceRace(scenario, challenge.safeguard ?? '', on);
    const turns = run.timeline
      .capture(turnsIn(run.outline), ({ event }) => (event.kind === 'race_turn' ? [event] : []))
      .flat();
    const moves = turns.map(({ cpu }) => cpu);
    // Past the schedule's end the lowest CPU moves, so the others are all higher.
    for (const { moves: at, ready, cpu } of turns.slice(start.length))
      for (let other = cpu + 1; ready >> BigInt(other) > 0n; other++)
        if ((ready >> BigInt(other)) & 1n) untried.push([...moves.slice(0, at), other]);
    const scope = scopeOfAttempt(run, starts);
    if (challenge.goals.every(({ query }) => judgeGoal(query, scope).met)) harmful.push(moves);
  }
  return { tried, harmful };
}

export async function proveSafeguard(challenge: Challenge): Promise<Problem[]> {
  const [order] = (await tryEveryOrder(challenge, true)).harmful;
  const message = `even with ${challenge.safeguard} on, "${scheduleLine(order ?? [])}" meets every goal`;
  return order ? [{ place: startOfLine(challenge.line), message }] : [];
}
