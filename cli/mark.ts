// `mmscope mark`. A bad file is reported, and the rest of the class is still marked.

import {
  type Answers,
  type Flag,
  type HandedIn,
  type Homework,
  type Mark,
  Marker,
  parseCount,
  parseKinds,
  parseSaved,
  parseSeed,
  type Request,
  reviewClass,
  type Saved,
  type Score,
  scoreOf,
  slotsOf,
} from '../lib/exercise/index.ts';
import { columns, formatCsv, number, printable } from '../lib/text/index.ts';
import { printWarnings, UsageError, withFile } from './input.ts';

interface Options extends Request {
  readonly json?: boolean;
  readonly csv?: boolean;
}

interface Result extends HandedIn, Score {
  readonly flags: readonly Flag['kind'][];
  readonly questions: readonly (Mark & { readonly answer: string })[];
}

const MAX_FILES = 5000;

const anyFlagged = (results: readonly Result[]): boolean =>
  results.some(({ flags }) => flags.length > 0);

function toText(results: readonly Result[]): string {
  const flagged = anyFlagged(results);
  const summary = columns([
    ['File', 'Name', 'Seed', 'Right', 'Answered', flagged ? 'Flags' : ''],
    ...results.map(({ file, name, seed, right, count, answered, flags }) =>
      [file, name, seed, `${right} of ${count}`, String(answered), flags.join(' ')].map(printable),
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
  const flagged = anyFlagged(results);
  return formatCsv([
    [
      'file',
      'name',
      'seed',
      'right',
      'answered',
      'count',
      'score',
      ...ids,
      ...(flagged ? ['flags'] : []),
    ],
    ...results.map(({ file, name, seed, right, answered, count, score, questions, flags }) => [
      ...[file, name, seed].map(printable),
      ...[right, answered, count, Number(score.toFixed(4))],
      ...ids.map((id) => questions.find((it) => it.id === id)?.verdict ?? ''),
      ...(flagged ? [flags.join(' ')] : []),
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

async function readAll(
  files: readonly string[],
  seed: string | undefined,
): Promise<(HandedIn & Saved)[]> {
  const read = [];
  for (const file of files) {
    try {
      read.push({ file, ...(await withFile(file, async (text) => parseSaved(text, seed))) });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      console.error(error.message);
      process.exitCode = 2;
    }
  }
  return read;
}

async function markOne(
  marker: Marker,
  homework: Homework,
  answers: Answers,
): Promise<Score & Pick<Result, 'questions'>> {
  const marks = await marker.mark(homework, answers);
  const questions = [];
  for (const [index, slot] of slotsOf(homework).entries())
    questions.push({ ...(marks[index] as Mark), answer: (await marker.question(slot)).answer });
  return { ...scoreOf(marks), questions };
}

export async function mark(files: readonly string[], options: Options): Promise<void> {
  if (files.length > MAX_FILES)
    throw new UsageError(`at most ${number(MAX_FILES)} files can be marked at once`);
  const given = whatWasSet(options);
  const read = await readAll(files, given.seed);
  const results: Result[] = [];
  let marker: Marker | undefined;
  for (const [index, { set, flags }] of reviewClass(read, given).entries()) {
    const { file, name, answers } = read[index] as HandedIn & Saved;
    if (marker?.seed !== set.seed) marker = new Marker(set.seed);
    printWarnings(
      file,
      flags.map(({ message }) => ({ message: printable(message) })),
    );
    const kinds = flags.map(({ kind }) => kind);
    results.push({ file, name, ...set, ...(await markOne(marker, set, answers)), flags: kinds });
  }
  if (options.json) console.log(toJson(results));
  else process.stdout.write((options.csv ? toCsv : toText)(results));
}
