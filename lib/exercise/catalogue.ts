// Where each kind of a homework comes from: mmscope itself, a lesson's challenge, or an instructor's file.
import * as v from 'valibot';
import {
  type Episode,
  episodesOf,
  type Lesson,
  looksLikeLesson,
  parseLesson,
} from '../lesson/index.ts';
import { fail, formatProblem, InputError, quote } from '../text/index.ts';
import { idOf, OWN_ID, type Slot } from './homework.ts';
import { isBuiltIn, isChallenge, KINDS, type KindId } from './kinds.ts';
import { parseQuestionFile, type QuestionFile } from './own/file.ts';
import { makeOwn } from './own/make.ts';
import { type Question, runKind } from './question.ts';
import { Random } from './random.ts';
import { type Task, taskOf, withoutSolutions } from './task.ts';

/** An instructor's questions and lessons, by the names of their files. */
export type Sources = Readonly<Record<string, string>>;
export type FindLesson = (id: string) => Lesson | Promise<Lesson>;

const MAX_SOURCES = 50;

interface Entry {
  readonly title: string;
  /** The name of its file, if it is an instructor's. */
  readonly source?: string;
  readonly file?: QuestionFile;
  readonly episode?: Episode;
}

/** Each problem then names its file, and has no place of its own. */
function blame(source: string | undefined, error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  throw new InputError(error.problems.map((it) => ({ message: formatProblem(it, source) })));
}

function entriesIn(source: string, text: string): [KindId, Entry][] {
  if (!looksLikeLesson(text) || /\.ya?ml$/i.test(source)) {
    const file = parseQuestionFile(text);
    return [[`own:${file.id}`, { title: file.title, source, file }]];
  }
  const stem = source
    .replace(/^.*[/\\]|\.md$/gi, '')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-');
  const episodes = episodesOf(parseLesson(text)).filter(({ challenge }) => challenge);
  if (episodes.length === 0) fail(undefined, 'this lesson has no challenge to set');
  return episodes.map((episode) => {
    const id = episode.id ?? stem;
    if (!OWN_ID.test(id))
      fail(
        undefined,
        `its challenge would be called ${quote(id)}; give the file a name of up to 40 letters, digits and "-"`,
      );
    return [`challenge:${id}`, { title: `Challenge: ${episode.title}`, source, episode }];
  });
}

export class Catalogue {
  readonly #entries = new Map<KindId, Entry>();
  readonly #sources: Sources;
  readonly #findLesson: FindLesson | undefined;

  /** `findLesson` gives those that come with mmscope. */
  constructor(sources: Sources = {}, findLesson?: FindLesson) {
    this.#sources = sources;
    this.#findLesson = findLesson;
    if (Object.keys(sources).length > MAX_SOURCES)
      fail(undefined, `homework is limited to ${MAX_SOURCES} files of questions`);
    for (const [source, text] of Object.entries(sources)) {
      try {
        for (const [kind, entry] of entriesIn(source, text)) {
          const earlier = this.#entries.get(kind)?.source;
          if (earlier)
            fail(undefined, `${earlier} is ${quote(kind)} too; give one of them another id`);
          this.#entries.set(kind, entry);
        }
      } catch (error) {
        blame(source, error);
      }
    }
  }

  /** The kinds that the instructor's files hold, each with its title. */
  get own(): [KindId, string][] {
    return [...this.#entries].map(([kind, { title }]) => [kind, title]);
  }

  /** The files that students need for those kinds, with no solution in them. */
  handout(kinds: readonly KindId[]): Sources {
    const needed = new Set(kinds.map((kind) => this.#entries.get(kind)?.source));
    const files = Object.entries(this.#sources).filter(([source]) => needed.has(source));
    const isLesson = (source: string): boolean =>
      [...this.#entries.values()].some((it) => it.source === source && it.episode);
    return Object.fromEntries(
      files.map(([source, text]) => [
        source.replace(/^.*[/\\]/, ''),
        isLesson(source) ? withoutSolutions(text, parseLesson(text)) : text,
      ]),
    );
  }

  async #episodeOf(kind: KindId): Promise<Episode | undefined> {
    const id = kind.slice('challenge:'.length);
    const own = this.#entries.get(kind)?.episode;
    const lesson = own ? undefined : await this.#findLesson?.(id);
    return own ?? lesson?.sequels.find((it) => it.id === id) ?? lesson;
  }

  async make(seed: string, slot: Slot): Promise<Question | Task> {
    const { kind } = slot;
    const id = idOf(slot);
    const random = new Random(`${id} ${seed}`);
    if (isBuiltIn(kind)) return { ...(await runKind(KINDS[kind], random)), ...slot, id };
    if (isChallenge(kind)) {
      const episode = await this.#episodeOf(kind);
      return episode?.challenge
        ? { ...taskOf(episode, episode.challenge), ...slot, id }
        : fail(undefined, `there is no ${quote(kind)}`);
    }
    const {
      file = fail(
        undefined,
        `${quote(kind)} is an instructor's own question, and its file was not given`,
      ),
      source,
    } = this.#entries.get(kind) ?? {};
    return { ...(await makeOwn(file, random).catch((error) => blame(source, error))), ...slot, id };
  }

  /** Makes each of the instructor's questions for so many seeds, to find a mistake before a student does. */
  async rehearse(seeds: number): Promise<void> {
    for (const [kind] of this.own)
      for (let number = 1; number <= (isChallenge(kind) ? 1 : seeds); number++)
        await this.make('rehearsal', { kind, number });
  }
}

export const isTask = (question: Question | Task): question is Task => 'challenge' in question;

/** Sources as an attribute or a link holds them. */
export const spellSources = (sources: Sources): string | undefined =>
  Object.keys(sources).length > 0 ? JSON.stringify(sources) : undefined;

export function readSources(text: string | undefined): Sources {
  const result = v.safeParse(
    v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.string())),
    text ?? '{}',
  );
  return result.success
    ? result.output
    : fail(undefined, "this homework's own questions are cut off or damaged");
}
