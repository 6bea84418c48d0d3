// Each student's work on one seed's homework, as the browser keeps it. A question is the same in
// all of a seed's homework, so the seed alone is the key.
import * as v from 'valibot';
import { MAX_ATTEMPT_LENGTH, MAX_NAME_LENGTH, studentKey } from '../../../lib/exercise/index.ts';
import { parseStored, recall } from '../../ui/storage.ts';
import { freshSeed, rememberFormat } from './progress.ts';

const FIELDS = {
  name: v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH)),
  answers: v.record(v.string(), v.pipe(v.string(), v.maxLength(MAX_ATTEMPT_LENGTH))),
};
const FORMAT_1 = v.object({ format: v.literal(1), ...FIELDS });
const FORMAT_2 = v.object({
  format: v.literal(2),
  current: v.string(),
  works: v.array(v.object({ id: v.string(), ...FIELDS })),
});

export interface Work {
  /** Stays the same when its name is corrected. */
  readonly id: string;
  readonly name: string;
  readonly answers: Readonly<Record<string, string>>;
}

export interface Works {
  /** The id of the one that was used last. A blank one is not in the list. */
  readonly current: string;
  readonly works: readonly Work[];
}

/** Every tab must give the same id to the work that it finds first. */
const FIRST = 'first';

export const keyOf = (seed: string): string => `homework.${seed}`;
export const blankWork = (id = freshSeed()): Work => ({ id, name: '', answers: {} });
export const hasAnswers = ({ answers }: Work): boolean => Object.keys(answers).length > 0;
export const isBlank = (work: Work): boolean => !work.name && !hasAnswers(work);

export const isSameStudent = (a: { name: string }, b: { name: string }): boolean =>
  studentKey(a.name) !== '' && studentKey(a.name) === studentKey(b.name);

/** Whatever cannot be read counts as nothing. */
export function parseWorks(text: string | undefined): Works {
  const stored = parseStored(text);
  if (v.is(FORMAT_2, stored)) return stored;
  if (!v.is(FORMAT_1, stored)) return { current: FIRST, works: [] };
  return { current: FIRST, works: [{ id: FIRST, name: stored.name, answers: stored.answers }] };
}

export const recallWorks = (seed: string): Works => parseWorks(recall(keyOf(seed)));

export const workIn = ({ works }: Works, id: string): Work =>
  works.find((it) => it.id === id) ?? blankWork(id);

/** Makes it the current one. Nobody else's is touched. */
export function rememberWork(seed: string, work: Work): void {
  const others = recallWorks(seed).works.filter(({ id }) => id !== work.id);
  const works = isBlank(work) ? others : [...others, work];
  rememberFormat(keyOf(seed), { format: 2, current: work.id, works });
}
