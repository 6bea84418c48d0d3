// `mmscope mark`. A bad file is reported, and the rest of the class is still marked.

import {
  type Homework,
  parseCount,
  parseKinds,
  parseSeed,
  type Request,
} from '../lib/exercise/index.ts';
import {
  type ClassFile,
  filesCsv,
  filesIn,
  MAX_ZIP_BYTES,
  type Marked,
  type Marks,
  markFiles,
  parseRoster,
  refuseMany,
  ZIP_TOO_LARGE,
} from '../lib/marks/index.ts';
import { columns, fail, formatProblem, MAX_TEXT_BYTES, printable } from '../lib/text/index.ts';
import { catalogueOf } from './catalogue.ts';
import { type ClassOptions, reportClass, toJson, warnOf, withFlagKinds } from './gradebook.ts';
import { blaming, bytesOf, UsageError, withFile } from './input.ts';

interface Options extends Request, ClassOptions {
  readonly questions?: readonly string[];
  readonly roster?: string;
  readonly idColumn?: string;
}

function toText(results: readonly Marked[]): string {
  const flagged = results.some(({ flags }) => flags.length > 0);
  const summary = columns([
    ['File', 'Name', 'Seed', 'Right', 'Answered', flagged ? 'Flags' : ''],
    ...results.map(({ file, name, seed, right, count, answered, flags }) =>
      [
        file,
        name,
        seed,
        `${right} of ${count}`,
        String(answered),
        flags.map(({ kind }) => kind).join(' '),
      ].map(printable),
    ),
  ]);
  const [first, second] = results;
  if (!first) return '';
  if (second) return `${summary.join('\n')}\n`;
  const details = columns([
    ['Question', 'Verdict', 'Given', 'Answer'],
    ...first.questions.map((it) => [it.id, it.verdict, it.given ?? '', it.answer].map(printable)),
  ]);
  return `${[...summary, '', ...details].join('\n')}\n`;
}

function whatWasSet({ seed, kinds, count }: Request): Partial<Homework> {
  return {
    ...(seed !== undefined && { seed: parseSeed(seed) }),
    ...(kinds !== undefined && { kinds: parseKinds(kinds) }),
    ...(count !== undefined && { count: parseCount(count) }),
  };
}

/** Anything but a zip is too long well before its limit, and its rest is not read. */
async function readBytes(path: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of bytesOf(path)) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > MAX_ZIP_BYTES) fail(undefined, ZIP_TOO_LARGE);
    if (length > MAX_TEXT_BYTES && chunks[0]?.[0] !== 'P'.charCodeAt(0)) break;
  }
  return Buffer.concat(chunks);
}

async function readAll(paths: readonly string[]): Promise<(ClassFile | UsageError)[]> {
  const files: (ClassFile | UsageError)[] = [];
  refuseMany(paths.length);
  for (const path of paths) {
    try {
      files.push(...(await blaming(path, async () => filesIn(path, await readBytes(path)))));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      files.push(error);
    }
    refuseMany(files.length);
  }
  return files;
}

function complainOf({ refused }: Marks, files: readonly (ClassFile | UsageError)[]): void {
  const problems = new Map(refused.map(({ file, problems: own }) => [file, own]));
  const lines = files.flatMap((it) =>
    it instanceof UsageError
      ? it.message
      : (problems.get(it.file) ?? []).map((problem) => formatProblem(problem, it.file)),
  );
  for (const line of lines) console.error(line);
  if (lines.length > 0) process.exitCode = 2;
}

export async function mark(paths: readonly string[], options: Options): Promise<void> {
  const given = whatWasSet(options);
  const { roster: list, idColumn, gradebook, points, title, assign } = options;
  if (!list && (idColumn ?? gradebook ?? points ?? title ?? assign) !== undefined)
    throw new UsageError('--id-column, --gradebook, --points, --title and --assign need --roster');
  if (list && given.seed === undefined)
    throw new UsageError('--roster needs --seed, so that files of other homework are not counted');
  const roster = list && (await withFile(list, async (text) => parseRoster(text, idColumn)));
  const files = await readAll(paths);
  const marks = await markFiles(
    files.filter((it): it is ClassFile => !(it instanceof UsageError)),
    given,
    await catalogueOf(options.questions),
  );
  complainOf(marks, files);
  if (roster) return reportClass(marks, roster, given, options);
  warnOf(marks.marked);
  if (options.json) console.log(toJson(marks.marked.map(withFlagKinds)));
  else process.stdout.write((options.csv ? filesCsv : toText)(marks.marked));
}
