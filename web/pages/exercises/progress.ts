// What the browser remembers of practice. Whatever cannot be read counts as nothing.
import * as v from 'valibot';
import { parseStored, recall, recallLasting, remember, rememberInTab } from '../../ui/storage.ts';

const FORMAT = 1;
const tally = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const PRACTICE = v.object({
  format: v.literal(FORMAT),
  seed: v.string(),
  kinds: v.record(v.string(), v.object({ answered: tally, right: tally })),
});

export type Practised = Omit<v.InferOutput<typeof PRACTICE>, 'format'>;

/** What a newer version left is not ours to replace. */
export function rememberFormat(
  key: string,
  value: { format: number; [field: string]: unknown },
): void {
  const newer = v.object({ format: v.pipe(v.number(), v.gtValue(value.format)) });
  const foreign = v.is(newer, parseStored(recallLasting(key)));
  (foreign ? rememberInTab : remember)(key, JSON.stringify(value));
}

export const freshSeed = (): string => Math.random().toString(36).slice(2, 8).padEnd(6, '0');

export function recallPractice(): Practised | undefined {
  const result = v.safeParse(PRACTICE, parseStored(recall('practice')));
  return result.success ? result.output : undefined;
}

export const rememberPractice = (practised: Practised): void =>
  rememberFormat('practice', { ...practised, format: FORMAT });
