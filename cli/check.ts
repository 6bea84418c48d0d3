// `mmscope check`.
import { askLesson, checkLesson } from '../wasm/src/check/check.ts';
import { looksLikeLesson } from '../wasm/src/lesson/lesson.ts';
import { formatProblem, printable } from '../wasm/src/problem.ts';
import { runScenario } from '../wasm/src/report.ts';
import { compile } from '../wasm/src/scenario/compile.ts';
import { count } from '../wasm/src/wording.ts';
import { printFailures, UsageError, withFile } from './input.ts';

const announce = (path: string, outcome: string): void =>
  console.log(`${printable(path)}: ${outcome}`);

/** Each returns the file's exit status. */
async function checkScenario(path: string, text: string): Promise<number> {
  const { failures } = (await runScenario(compile(text), {})).report;
  printFailures(path, failures);
  announce(path, failures.length > 0 ? 'failed' : 'ok');
  return Number(failures.length > 0);
}

async function checkOneLesson(path: string, text: string, strict: boolean): Promise<number> {
  const { failures, unverified, figures, answers, facts } = await checkLesson(text);
  for (const problem of failures) console.error(formatProblem(problem, path));
  for (const { place, message } of unverified)
    console.error(
      formatProblem({ place, message: strict ? message : `warning: ${message}` }, path),
    );
  const failed = failures.length > 0 || (strict && unverified.length > 0);
  const tally = `${count(figures, 'figure')} and ${count(answers, 'answer')} checked, ${count(facts, 'fact')} taken on trust, ${unverified.length} unverified`;
  announce(path, `${failed ? 'failed' : 'ok'}; ${tally}`);
  return Number(failed);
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
        : checkScenario(path, text),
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
