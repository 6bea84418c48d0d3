// Tells the failures that are no bug of ours from those that are. An error that has come from a
// worker keeps only its name and its message.
import { fail, InputError, type Problem } from '../../lib/text/index.ts';

const OUT_OF_MEMORY =
  'the simulator ran out of memory: it can use 2 GiB, or less if this tab has less. Close other tabs or make the scenario smaller, and try again';
/** Browsers agree on no class for this, and Firefox may throw a bare string. */
const SHORTAGE =
  /out of memory|allocation failed|(could not|cannot|failed to) allocate|invalid (typed array|array buffer) length(?!: -)/i;

export const UNFETCHED =
  'this part of the app could not be fetched; check the connection, then reload';

export function refuseUnfetched(): never {
  return fail(undefined, UNFETCHED);
}

/** Nothing for a bug. */
export function explain(error: unknown): readonly Problem[] | undefined {
  if (error instanceof InputError) return error.problems;
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  if (name === 'CoreBlocked') return [{ message }];
  return name === 'CoreFull' || SHORTAGE.test(message) ? [{ message: OUT_OF_MEMORY }] : undefined;
}
