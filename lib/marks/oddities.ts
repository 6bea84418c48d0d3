// What is odd about a file among a whole class's, and so needs the instructor's eye.
import { group } from 'd3-array';
import { type Homework, isPersonal, studentKey } from '../exercise/index.ts';
import { count, quote } from '../text/index.ts';

export interface HandedIn extends Homework {
  readonly file: string;
  readonly name: string;
}

export interface Flag {
  readonly kind: 'questions' | 'seed' | 'duplicate' | 'unnamed' | 'another' | 'unknown';
  readonly message: string;
}

type Questions = Pick<Homework, 'kinds' | 'count'>;

const describe = ({ kinds, count: total }: Questions): string =>
  `${count(total, 'question')} of ${kinds.join(', ')}`;

/** What most files say was set. A tie goes to the longer, since a cut file is the likelier fault. */
function commonest(files: readonly HandedIn[]): HandedIn | undefined {
  const groups = [...group(files, describe).values()];
  groups.sort((a, b) => b.length - a.length || (b[0]?.count ?? 0) - (a[0]?.count ?? 0));
  return groups[0]?.[0];
}

export interface Review {
  /** What the file is to be marked on. */
  readonly set: Homework;
  readonly flags: readonly Flag[];
}

/** `given` is what the instructor says was set. For the rest, files of one seed go by the most. */
export function reviewClass(files: readonly HandedIn[], given: Partial<Homework>): Review[] {
  const students = group(files, ({ name }) => studentKey(name));
  const seeds = group(files, ({ seed }) => seed);
  const ofSeed = new Map([...seeds].map(([seed, its]) => [seed, commonest(its)]));
  const ofClass = commonest(files);
  const personal = isPersonal(given.seed ?? '');
  // With a seed for each student, no seed is the usual one.
  const [usual] = [...seeds].find(([, its]) => its.length > files.length / 2) ?? [];
  return files.map((own) => {
    const { kinds, count: total } = (personal ? ofClass : ofSeed.get(own.seed)) ?? own;
    const set = { kinds, count: total, ...given, seed: own.seed };
    const twin =
      personal &&
      seeds.get(own.seed)?.find(({ name }) => studentKey(name) !== studentKey(own.name));
    const expected = describe({ ...(ofClass ?? own), ...given });
    const same = own.name ? (students.get(studentKey(own.name)) ?? []) : [];
    const other = same.find((it) => it !== own);
    const messages: Partial<Record<Flag['kind'], string | false | undefined>> = {
      questions:
        describe(own) !== describe(set)
          ? `it lists ${describe(own)}, but is marked on ${describe(set)}`
          : describe(set) !== expected &&
            `it is marked on its own ${describe(set)}, where most have ${expected}`,
      seed:
        !personal &&
        usual &&
        own.seed !== usual &&
        `its seed is ${quote(own.seed)}, where most have ${quote(usual)}`,
      duplicate: other && `${quote(own.name)} has ${same.length} files; another is ${other.file}`,
      another:
        twin &&
        `it answers the same student's questions as ${twin.file}, which has another name in it`,
      unnamed: !own.name && files.length > 1 && 'it has no name in it',
    };
    const flags = Object.entries(messages).flatMap(([kind, message]) =>
      message ? [{ kind: kind as Flag['kind'], message }] : [],
    );
    return { set, flags };
  });
}
