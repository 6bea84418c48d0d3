// `mmscope check`.

import { dirname } from 'node:path';
import type { Known } from '../lib/check/index.ts';
import { askLesson, checkLesson } from '../lib/check/index.ts';
import { BENCHMARKS, COURSE } from '../lib/course/index.ts';
import { Catalogue, looksLikeQuestion } from '../lib/exercise/index.ts';
import { looksLikeLesson } from '../lib/lesson/index.ts';
import { compile, runScenario } from '../lib/scenario/index.ts';
import { count, formatProblem, InputError, type Problem, printable } from '../lib/text/index.ts';
import { Folder } from './folder.ts';
import { printFailures, printWarnings, UsageError, withFile } from './input.ts';

const announce = (path: string, outcome: string): void =>
  console.log(`${printable(path)}: ${outcome}`);

/** With `strict`, a warning is a failure. Returns whether these are. */
function report(path: string, warnings: readonly Problem[], strict: boolean): boolean {
  if (!strict) printWarnings(path, warnings);
  else for (const problem of warnings) console.error(formatProblem(problem, path));
  return strict && warnings.length > 0;
}

/** Each returns the file's exit status. */
async function checkScenario(path: string, text: string, strict: boolean): Promise<number> {
  const program = compile(text);
  const { failures } = (await runScenario(program, {})).report;
  printFailures(path, failures);
  const failed = report(path, program.warnings, strict) || failures.length > 0;
  announce(path, failed ? 'failed' : 'ok');
  return Number(failed);
}

/** Ours, and those that `mmscope serve` would find beside this one. */
function knownTo(path: string): Known {
  const beside = new Folder(dirname(path)).ids();
  return {
    lesson: [...COURSE.map(({ id }) => id), ...beside],
    benchmark: BENCHMARKS.map(({ id }) => id),
  };
}

async function checkOneLesson(path: string, text: string, strict: boolean): Promise<number> {
  const verdict = await checkLesson(text, knownTo(path));
  const { failures, warnings, unverified, figures, answers, facts, challenges } = verdict;
  for (const problem of failures) console.error(formatProblem(problem, path));
  const failed = report(path, [...warnings, ...unverified], strict) || failures.length > 0;
  const tally = `${count(figures, 'figure')} and ${count(answers, 'answer')} checked, ${count(facts, 'fact')} taken on trust, ${unverified.length} unverified`;
  const doubts = warnings.length > 0 ? `, ${count(warnings.length, 'warning')}` : '';
  const proved = challenges > 0 ? `, ${count(challenges, 'challenge')} tried` : '';
  announce(path, `${failed ? 'failed' : 'ok'}; ${tally}${proved}${doubts}`);
  return Number(failed);
}

const REHEARSALS = 200;

async function checkQuestion(path: string, text: string): Promise<number> {
  try {
    await new Catalogue({ [path]: text }).rehearse(REHEARSALS);
  } catch (error) {
    // The catalogue has named the file already.
    throw error instanceof InputError ? new UsageError(error.message) : error;
  }
  announce(path, `ok; ${REHEARSALS} variants were made`);
  return 0;
}

interface Options {
  readonly strict?: boolean;
  readonly ask?: string;
  readonly part?: number;
}

/** A bad file does not stop the rest from being checked. */
export async function check(
  paths: string[],
  { strict = false, ask, part = 0 }: Options,
): Promise<void> {
  if (ask !== undefined) {
    for (const path of paths)
      console.log(await withFile(path, (text) => askLesson(text, ask, part)));
    return;
  }
  let status = 0;
  for (const path of paths) {
    const own = await withFile(path, (text) =>
      looksLikeLesson(text) || /\.md$/i.test(path)
        ? checkOneLesson(path, text, strict)
        : looksLikeQuestion(text) || /\.ya?ml$/i.test(path)
          ? checkQuestion(path, text)
          : checkScenario(path, text, strict),
    ).catch((error) => {
      if (!(error instanceof UsageError)) throw error;
      console.error(error.message);
      announce(path, 'cannot be read');
      return 2;
    });
    status = Math.max(status, own);
  }
  process.exitCode = status;
}
