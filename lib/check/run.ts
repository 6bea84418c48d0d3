// Runs a scenario to its end as a page would, on one machine or on two.

import { compile, type Overrides } from '../scenario/index.ts';
import { bySide, fail, InputError, number } from '../text/index.ts';
import { Timeline } from '../timeline/index.ts';
import type { Traced } from './scopes.ts';

async function trace(scenario: string, settings: Overrides): Promise<Traced | InputError> {
  try {
    const timeline = await Timeline.whole(compile(scenario, settings));
    return { timeline, outline: timeline.outline() };
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Throws an InputError that says which machine has the mistake. */
export async function traceBoth(
  scenario: string,
  settings: Overrides,
  compare: Overrides | undefined,
): Promise<[Traced, Traced | undefined]> {
  const left = await trace(scenario, settings);
  const right = compare && (await trace(scenario, { ...settings, ...compare }));
  if (!(left instanceof InputError || right instanceof InputError)) return [left, right];
  const [ofLeft = [], ofRight = []] = [left, right].map((it) =>
    it instanceof InputError ? it.problems : [],
  );
  throw new InputError(compare ? bySide(ofLeft, ofRight) : ofLeft);
}

const SLICE = 256;

/** For a run that nobody watches, and so nobody could cancel. A mistake is left in its outline. */
export async function traceWithin(
  operations: number,
  scenario: string,
  settings: Overrides = {},
): Promise<Traced> {
  const timeline = await Timeline.start(compile(scenario, settings));
  for (let done = 0; timeline.extend(SLICE); done += SLICE)
    if (done > operations)
      fail(undefined, `this run is limited to ${number(operations)} operations`);
  return { timeline, outline: timeline.outline() };
}
