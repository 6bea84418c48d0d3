// `mmscope mark`. A bad file is reported, and the rest of the class is still marked.
import { formatCsv } from '../wasm/src/csv.ts';
import {
  type Homework,
  parseCount,
  parseKinds,
  parseSeed,
  type Request,
  slotsOf,
} from '../wasm/src/exercise/homework.ts';
import { type Mark, Marker, type Score, scoreOf } from '../wasm/src/exercise/marking.ts';
import { parseSaved } from '../wasm/src/exercise/saved.ts';
import { columns } from '../wasm/src/plain-text.ts';
import { printable } from '../wasm/src/problem.ts';
import { number } from '../wasm/src/wording.ts';
import { UsageError, withFile } from './input.ts';

interface Options extends Request {
  readonly json?: boolean;
  readonly csv?: boolean;
}

interface Result extends Homework, Score {
  readonly file: string;
  readonly name: string;
  readonly questions: readonly (Mark & { readonly answer: string })[];
}

const MAX_FILES = 5000;

function toText(results: readonly Result[]): string {
  const summary = columns([
    ['File', 'Name', 'Seed', 'Right', 'Answered'],
    ...results.map(({ file, name, seed, right, count, answered }) =>
      [file, name, seed, `${right} of ${count}`, String(answered)].map(printable),
    ),
  ]);
  const [first, second] = results;
  if (!first) return '';
  if (second) return `${summary.join('\n')}\n`;
  const details = columns([
    ['Question', 'Verdict', 'Given', 'Answer'],
    ...first.questions.map((it) => [it.id, it.verdict, printable(it.given ?? ''), it.answer]),
  ]);
  return `${[...summary, '', ...details].join('\n')}\n`;
}

function toCsv(results: readonly Result[]): string {
  const ids = [...new Set(results.flatMap(({ questions }) => questions.map(({ id }) => id)))];
  return formatCsv([
    ['file', 'name', 'seed', 'right', 'answered', 'count', 'score', ...ids],
    ...results.map(({ file, name, seed, right, answered, count, score, questions }) => [
      ...[file, name, seed].map(printable),
      ...[right, answered, count, Number(score.toFixed(4))],
      ...ids.map((id) => questions.find((it) => it.id === id)?.verdict ?? ''),
    ]),
  ]);
}

/** JSON escapes only the first 32 controls, and a terminal obeys the later ones too. */
function toJson(results: readonly Result[]): string {
  return JSON.stringify(results, null, 2).replace(
    /[\u007f-\u009f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

function whatWasSet({ seed, kinds, count }: Request): Partial<Homework> {
  return {
    ...(seed !== undefined && { seed: parseSeed(seed) }),
    ...(kinds !== undefined && { kinds: parseKinds(kinds) }),
    ...(count !== undefined && { count: parseCount(count) }),
  };
}

export async function mark(files: readonly string[], options: Options): Promise<void> {
  if (files.length > MAX_FILES)
    throw new UsageError(`at most ${number(MAX_FILES)} files can be marked at once`);
  const set = whatWasSet(options);
  let marker: Marker | undefined;

  async function markText(file: string, text: string): Promise<Result> {
    const { name, seed, kinds, count, answers } = parseSaved(text, set.seed);
    const homework = { seed, kinds, count, ...set };
    if (marker?.seed !== seed) marker = new Marker(seed);
    const marks = await marker.mark(homework, answers);
    const questions = [];
    for (const [index, slot] of slotsOf(homework).entries())
      questions.push({ ...(marks[index] as Mark), answer: (await marker.question(slot)).answer });
    return { file, name, ...homework, ...scoreOf(marks), questions };
  }

  const results: Result[] = [];
  for (const file of files) {
    try {
      results.push(await withFile(file, (text) => markText(file, text)));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      console.error(error.message);
      process.exitCode = 2;
    }
  }
  if (options.json) console.log(toJson(results));
  else process.stdout.write((options.csv ? toCsv : toText)(results));
}
