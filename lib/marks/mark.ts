// Marks a class's files. Every answer is worked out afresh, and a bad file stops nobody else.
import {
  type Catalogue,
  type Homework,
  type Mark,
  Marker,
  parseSaved,
  type Saved,
  type Score,
  scoreOf,
  slotsOf,
} from '../exercise/index.ts';
import { InputError, type Problem } from '../text/index.ts';
import { type ClassFile, refuseMany } from './archive.ts';
import { type Flag, type HandedIn, reviewClass } from './oddities.ts';

export interface Marked extends HandedIn, Score {
  readonly flags: readonly Flag[];
  readonly questions: readonly (Mark & { readonly title: string; readonly answer: string })[];
  readonly saved: Saved;
}

export interface Refused {
  readonly file: string;
  readonly problems: readonly Problem[];
  /** It is a sound file of answers, but to other homework. */
  readonly saved?: Saved | undefined;
}

export interface Marks {
  readonly marked: readonly Marked[];
  readonly refused: readonly Refused[];
}

function read(
  { file, text, problem = '' }: ClassFile,
  seed: string | undefined,
): Refused | (HandedIn & Saved) {
  let saved: Saved | undefined;
  try {
    if (text === undefined) return { file, problems: [{ message: problem }] };
    saved = parseSaved(text);
    return { file, ...parseSaved(text, seed) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { file, problems: error.problems, saved };
  }
}

async function markOne(
  marker: Marker,
  set: Homework,
  { answers }: Saved,
): Promise<Score & Pick<Marked, 'questions'>> {
  const marks = await marker.mark(set, answers);
  const questions = [];
  for (const [index, slot] of slotsOf(set).entries()) {
    const { title, answer } = await marker.question(slot);
    questions.push({ ...(marks[index] as Mark), answer, title });
  }
  return { ...scoreOf(marks), questions };
}

/** `given` is what the instructor says was set. `onProgress` is told a share from 0 to 1, and may make it pause. */
export async function markFiles(
  files: readonly ClassFile[],
  given: Partial<Homework>,
  catalogue: Catalogue,
  onProgress?: (share: number) => unknown,
): Promise<Marks> {
  refuseMany(files.length);
  const all = files.map((it) => read(it, given.seed));
  const sound = all.filter((it) => 'answers' in it);
  const [marked, refused]: [Marked[], Refused[]] = [[], all.filter((it) => 'problems' in it)];
  let marker: Marker | undefined;
  for (const [index, { set, flags }] of reviewClass(sound, given).entries()) {
    const { file, ...saved } = sound[index] as HandedIn & Saved;
    if (marker?.seed !== set.seed) marker = new Marker(set.seed, catalogue);
    try {
      marked.push({
        file,
        name: saved.name,
        ...set,
        ...(await markOne(marker, set, saved)),
        flags,
        saved,
      });
    } catch (error) {
      // With the kinds given, the fault is the instructor's and would be the same for every file.
      if (!(error instanceof InputError) || given.kinds) throw error;
      refused.push({ file, problems: error.problems });
    }
    await onProgress?.((index + 1) / sound.length);
  }
  return { marked, refused };
}
