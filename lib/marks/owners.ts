// Whose a file is. The platform knows who handed it in; the file itself only claims a name and a seed.
import { idIn, idKey, type Saved } from '../exercise/index.ts';
import { quote } from '../text/index.ts';
import type { Flag } from './oddities.ts';
import type { Roster, Student } from './roster.ts';

/** Moodle's folder is `Ada Lovelace_123_assignsubmission_file`, and Canvas's file `lovelaceada_[LATE_]45_678_answers.json`. */
const MOODLE = /^(.+)_(\d+)_assignsubmission_/;
const CANVAS = /^([^_]+)_(?:late_)?(\d+)_\d+_/i;

const wordsIn = (name: string): string[] =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** "Lovelace, Ada" is "ada lovelace", and "Zoë" is "Zoe". */
const nameKey = (name: string): string => `name ${wordsIn(name).sort().join(' ')}`;

function keysOf({ name, ids }: Student): string[] {
  const words = wordsIn(name);
  const own = Object.entries(ids).flatMap(([head, id]) =>
    head === 'section' || !id ? [] : [idKey(id), idKey(id).replace(/@.*/, '')],
  );
  return [
    ...own.map((id) => `id ${id}`),
    ...(words.length > 0 ? [nameKey(name)] : []),
    ...words.map((_, at) => `joined ${[...words.slice(at), ...words.slice(0, at)].join('')}`),
  ];
}

export const describe = ({ name, id }: Student): string => (name ? `${name} (${id})` : id);

export interface Ownership {
  readonly owner: Student | undefined;
  readonly flags: readonly Flag[];
}

export class Directory {
  readonly #students = new Map<string, Student[]>();
  readonly #roster: Roster;

  constructor(roster: Roster) {
    this.#roster = roster;
    for (const student of roster.students)
      for (const key of new Set(keysOf(student)))
        this.#students.get(key)?.push(student) ?? this.#students.set(key, [student]);
  }

  #find(...keys: string[]): readonly Student[] {
    return keys.map((key) => this.#students.get(key)).find(Boolean) ?? [];
  }

  withId(id: string): readonly Student[] {
    const found = this.#find(`id ${idKey(id)}`);
    const exact = found.filter((it) => idKey(it.id) === idKey(id));
    return exact.length > 0 ? exact : found;
  }

  /** A name field may hold a name, an id, or both. */
  #named(text: string): readonly Student[] {
    const whole = this.#find(`id ${idKey(text)}`, nameKey(text));
    return whole.length > 0
      ? whole
      : text
          .split(/[\s,()]+/)
          .filter((it) => /\d/.test(it))
          .flatMap((it) => this.withId(it));
  }

  /** Who a platform says handed it in, and the name that it gave them. */
  #senders(path: string): { students: readonly Student[]; as?: string } {
    const parts = path.split(/[/\\]/);
    for (const part of parts) {
      const [, name, participant] = MOODLE.exec(part) ?? [];
      if (name)
        return { as: name, students: this.#find(`id participant${participant}`, nameKey(name)) };
      const [, joined, id] = CANVAS.exec(part) ?? [];
      const known = this.#roster.canvas
        ? this.withId(id ?? '').filter((it) => it.ids.id === id)
        : [];
      const students =
        known.length > 0 ? known : this.#find(`joined ${wordsIn(joined ?? '').join('')}`);
      if (joined && students.length > 0) return { as: joined, students };
    }
    // Or the instructor has named the file, or its folder, after the student.
    const own = parts.slice(-2).map((part) => part.replace(/\.json$/i, ''));
    return {
      students: this.#find(
        ...own.toReversed().flatMap((part) => [`id ${idKey(part)}`, nameKey(part)]),
      ),
    };
  }

  /** `seed` is the one that was set. A file that cannot be read has only its path. */
  ownerOf(path: string, saved: Saved | undefined, seed: string): Ownership {
    const sender = this.#senders(path);
    const id = saved && idIn(seed, saved.seed);
    const [named, seeded] = [
      this.#named(saved?.name ?? ''),
      id === undefined ? [] : this.withId(id),
    ];
    // The best evidence comes first, and the rest only chooses among namesakes.
    const candidates = [sender.students, named, seeded].reduce((left, next) => {
      const both = left.filter((it) => next.includes(it));
      return left.length === 0 ? next : both.length > 0 ? both : left;
    });
    const [owner, namesake] = candidates;
    if (!owner || namesake) {
      const message = owner
        ? `it could be the work of ${describe(owner)} or ${describe(namesake as Student)}`
        : `nobody on the roster matches it${saved?.name ? `, or its name ${quote(saved.name)}` : ''}`;
      return { owner: undefined, flags: [{ kind: 'unknown', message }] };
    }
    const other = (students: readonly Student[]): Student | undefined =>
      students.includes(owner) ? undefined : students[0];
    const [wrongSeed, wrongName] = [other(seeded), other(named)];
    const doubts = [
      wrongSeed && `it answers the questions of ${describe(wrongSeed)}`,
      id !== undefined &&
        seeded.length === 0 &&
        `it answers the questions of the id ${quote(id)}, which is nobody's`,
      wrongName && `it has the name of ${describe(wrongName)} in it`,
    ].filter(Boolean);
    const flags: Flag[] =
      doubts.length > 0
        ? [
            {
              kind: 'another',
              message: `it is from ${describe(owner)}, but ${doubts.join(', and ')}`,
            },
          ]
        : [];
    if (sender.as && sender.students.length === 0)
      flags.push({
        kind: 'unknown',
        message: `it names ${describe(owner)}, but was handed in by ${quote(sender.as)}, who is not on the roster`,
      });
    return { owner, flags };
  }
}
