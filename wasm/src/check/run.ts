// Runs a scenario to its end as a page would, on one machine or on two.
import { bySide, InputError } from '../problem.ts';
import { compile, type Overrides } from '../scenario/compile.ts';
import { Timeline } from '../timeline.ts';
import type { Traced } from './stretch.ts';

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
