// An instructor's folder of lessons, over HTTP. Only its own lessons are ever served.
import { readdirSync, realpathSync, statSync, watch } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { basename, join, sep } from 'node:path';
import type { LessonCard } from '../lib/lesson/index.ts';
import { cardOf, looksLikeLesson, parseLesson, passagesOf } from '../lib/lesson/index.ts';
import { InputError, printable } from '../lib/text/index.ts';
import { fileError, readOrdinaryFile, UsageError } from './input.ts';

/** An editor saves in several writes. */
const SETTLE_MS = 80;

const idOf = (name: string): string => name.slice(0, -'.md'.length);

function markdownIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => /^[^.].*\.md$/i.test(name))
      .sort();
  } catch {
    return []; // it has been moved or removed
  }
}

type Ordered = LessonCard & { readonly order: number };

/** A lesson with a mistake keeps its card, and its page names the mistake. */
function cardFor(id: string, text: string): Ordered {
  try {
    const lesson = parseLesson(text);
    // Its sequels play in one player, so their parts count on from its own.
    const passages = passagesOf({ ...lesson, id, sequels: [] });
    return { ...cardOf(id, lesson), order: lesson.order, unit: lesson.unit, passages };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const summary = 'This file has a mistake. Open it to see where.';
    return { id, title: `${id}.md`, summary, reading: [], order: 0 };
  }
}

export interface Survey {
  readonly lessons: readonly { name: string; id: string; text: string }[];
  readonly cards: readonly LessonCard[];
  /** A sentence for each Markdown file that is no lesson. */
  readonly passedOver: readonly string[];
}

export class Folder {
  readonly #path: string;
  readonly #listeners = new Set<ServerResponse>();

  constructor(path: string) {
    try {
      this.#path = realpathSync(path);
      if (!statSync(this.#path).isDirectory()) throw new UsageError(`${path}: expected a folder`);
    } catch (error) {
      throw error instanceof UsageError ? error : fileError(path, error);
    }
  }

  get name(): string {
    return basename(this.#path);
  }

  /** From now on, pages are told when a file is saved. */
  follow(): void {
    const giveUp = (): void =>
      console.error(`${printable(this.#path)}: changes cannot be followed`);
    let timer: NodeJS.Timeout | undefined;
    try {
      const watcher = watch(this.#path, () => {
        clearTimeout(timer);
        timer = setTimeout(() => this.#announce(), SETTLE_MS);
      });
      watcher.on('error', giveUp).unref();
    } catch {
      giveUp();
    }
  }

  /** Of its lessons, without the cost of parsing them. */
  ids(): string[] {
    return markdownIn(this.#path)
      .filter((name) => this.#read(name) !== undefined)
      .map(idOf);
  }

  survey(): Survey {
    const files = markdownIn(this.#path).map((name) => ({ name, text: this.#read(name) }));
    const lessons = files.flatMap(({ name, text }) =>
      text === undefined ? [] : { name, id: idOf(name), text },
    );
    const passedOver = files
      .filter(({ text }) => text === undefined)
      .map(
        ({ name }) =>
          `Passing over ${printable(name)}: it does not start with "---", cannot be read, or is a link out of the folder.`,
      );
    const cards = lessons.map(({ id, text }) => cardFor(id, text));
    return { lessons, cards: cards.sort((a, b) => a.order - b.order), passedOver };
  }

  answer(file: string, response: ServerResponse): void {
    const send = (type: string, body?: string): void => {
      response.writeHead(200, {
        'Content-Type': `${type}; charset=utf-8`,
        'Cache-Control': 'no-store',
        'X-Content-Type-Options': 'nosniff',
      });
      if (body === undefined) response.flushHeaders();
      else response.end(body);
    };
    if (file === 'index.json') {
      send('application/json', JSON.stringify(this.survey().cards));
    } else if (file === 'changes') {
      send('text/event-stream');
      this.#listeners.add(response.on('close', () => this.#listeners.delete(response)));
    } else {
      // The name is looked for in the listing, so no path that was sent is ever opened.
      const name = markdownIn(this.#path).find((it) => `${idOf(it)}.md` === file);
      const text = name && this.#read(name);
      if (text === undefined) response.writeHead(404).end('Not found');
      else send('text/plain', text);
    }
  }

  #announce(): void {
    for (const listener of this.#listeners) listener.write('data: changed\n\n');
  }

  /** Nothing for what is no lesson, gone, too large, no ordinary file, or a link out of the folder. */
  #read(name: string): string | undefined {
    try {
      const path = realpathSync(join(this.#path, name));
      const text = path.startsWith(this.#path + sep) ? readOrdinaryFile(path) : '';
      return looksLikeLesson(text) ? text : undefined;
    } catch {
      return undefined;
    }
  }
}
