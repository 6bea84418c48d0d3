// Proves a challenge: its start runs and fails, and its solution keeps to the rules and passes.
import type { Challenge } from '../lesson/index.ts';
import { KEYWORDS, MACHINE_COMMANDS, PROCESS_COMMANDS } from '../scenario/index.ts';
import {
  didYouMean,
  InputError,
  type Problem,
  printable,
  quote,
  startOfLine,
} from '../text/index.ts';
import { attemptOf, solutionOf, startOf } from './attempt.ts';
import { type Judgement, judgeGoal, scopeOfAttempt } from './goals.ts';
import type { QueryObject } from './query.ts';
import { proveSafeguard, traceRace } from './races.ts';
import { traceBoth } from './run.ts';

export interface Tried {
  readonly scenario: string;
  readonly scope: QueryObject;
  readonly judgements: readonly Judgement[];
}

/** Throws an InputError if the edits break a rule, or have a mistake. Its lines are the attempt's. */
export async function tryChallenge(challenge: Challenge, edits: readonly string[]): Promise<Tried> {
  const { scenario, starts, refusals } = attemptOf(challenge, edits);
  if (refusals.length > 0) throw new InputError(refusals);
  const { safeguard } = challenge;
  const [run] = safeguard
    ? [await traceRace(scenario, safeguard, false)]
    : await traceBoth(scenario, {}, undefined);
  const scope = scopeOfAttempt(run, starts);
  return {
    scenario,
    scope,
    judgements: challenge.goals.map(({ query }) => judgeGoal(query, scope)),
  };
}

/** The same for the author's own lines, with each mistake at its place in the file. */
async function tryOwn(challenge: Challenge, solved: boolean): Promise<Tried> {
  const edits = solved ? solutionOf(challenge) : startOf(challenge);
  const { starts } = attemptOf(challenge, edits);
  function inFile({ place, message }: Problem): Problem {
    const at = starts.findLastIndex((start) => start <= (place?.line ?? 0));
    const block = challenge.blocks[at];
    if (!place || !block) return { place: startOfLine(challenge.line), message };
    const first = (solved && block.edit?.solutionLine) || block.line;
    return { place: { ...place, line: first + place.line - (starts[at] ?? 0) }, message };
  }
  try {
    return await tryChallenge(challenge, edits);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems.map(inFile)) : error;
  }
}

const passes = ({ judgements }: Tried): boolean => judgements.every(({ met }) => met);

async function passesEmpty(challenge: Challenge): Promise<boolean> {
  try {
    return passes(await tryChallenge(challenge, startOf(challenge).fill('')));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export async function proveChallenge(
  challenge: Challenge,
): Promise<{ solution: Tried; failures: Problem[] }> {
  const [start, solution] = [await tryOwn(challenge, false), await tryOwn(challenge, true)];
  const failures: Problem[] = challenge.goals.flatMap(({ query, line }, at) => {
    const { met, why } = solution.judgements[at] ?? {};
    const message = `the solution does not meet ${printable(query)}: ${why}`;
    return met ? [] : [{ place: startOfLine(line), message }];
  });
  const place = startOfLine(challenge.line);
  if (passes(start))
    failures.push({ place, message: 'the start of this challenge already meets every goal' });
  else if (challenge.safeguard) failures.push(...(await proveSafeguard(challenge)));
  else if (await passesEmpty(challenge))
    failures.push({
      place,
      message: 'this challenge is solved by deleting every line that can be edited',
    });
  return { solution, failures };
}

/** What runs, but probably not as its author meant. */
export function doubtsOn({ goals, blocks }: Challenge): Problem[] {
  const ofGoals = goals.flatMap(({ text, query, line }) => {
    const [, target] = /^[^&|]*[=<>]\s*(\d+)\s*$/.exec(query) ?? [];
    const words = text.flatMap((it) => (it.type === 'text' ? it.value : [])).join(' ');
    const said = [...words.matchAll(/\d[\d,]*/g)].map(([it]) => it.replaceAll(',', ''));
    if (!target || said.length === 0 || said.includes(target)) return [];
    return [
      {
        place: startOfLine(line),
        message: `this goal says ${said[0]}, but its question compares with ${target}`,
      },
    ];
  });
  const ofEdits = blocks.flatMap(({ edit, line }) =>
    (edit?.allow ?? []).flatMap((start) => {
      const [, process, verb = ''] = /^([^:]*:)?\s*(\S*)/.exec(start.toLowerCase()) ?? [];
      const verbs = Object.keys(process ? PROCESS_COMMANDS : { ...KEYWORDS, ...MACHINE_COMMANDS });
      if (verb === '*' || verb === '' || verbs.includes(verb)) return [];
      return [
        {
          place: startOfLine(line - 1),
          message: `no line can start with ${quote(start)}${didYouMean(verb, verbs)}`,
        },
      ];
    }),
  );
  return [...ofGoals, ...ofEdits];
}
