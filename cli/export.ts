// `mmscope export`: one HTML file that works offline.
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { asOverrides, parseChoice, type Size } from '../lib/benchmark/index.ts';
import { traceBoth } from '../lib/check/index.ts';
import { BENCHMARKS, findLesson, lessonTitle } from '../lib/course/index.ts';
import { type Lesson, looksLikeLesson, readLesson } from '../lib/lesson/index.ts';
import {
  type Attributes,
  formatSettings,
  isStandalonePage,
  noticesOn,
  parseSetup,
  type Setup,
  standalonePage,
  stepOf,
  stepsOf,
  unknownEvent,
} from '../lib/link/index.ts';
import type { Overrides } from '../lib/scenario/index.ts';
import { count, fail, formatProblem, normaliseLines, printable } from '../lib/text/index.ts';
import type { Outline } from '../lib/timeline/index.ts';
import { loadBenchmark } from './bench-file.ts';
import { fileError, printWarnings, UsageError, withFile } from './input.ts';

interface Options extends Omit<Attributes, 'benchmark'> {
  /** The id is a benchmark's, though a lesson has it too. */
  readonly benchmark?: boolean;
  readonly size?: Size;
  readonly output: string;
  readonly set?: Overrides;
  readonly force?: boolean;
}

type Contents = Pick<Lesson, 'title' | 'scenario'> & Partial<Pick<Lesson, 'compare'>>;

/** No page of ours is larger. */
const MAX_PAGE_BYTES = 64 * 2 ** 20;

const readScript = (): string => readFileSync(new URL('mmscope.js', import.meta.url), 'utf8');

function refuseOpening(outline: Outline, setup: Setup): void {
  const [first, last] = stepsOf(outline, setup);
  const commands = outline.commandEnds.length - 1;
  if (commands === 0) fail(undefined, 'this runs no command, so its page would be empty');
  if (!setup.at) return;
  if (setup.at.command > commands)
    fail(
      undefined,
      `at: there is no command ${setup.at.command}; this runs ${count(commands, 'command')}`,
    );
  // A position with no event stands for any step of its command.
  const latest = stepOf(outline, { ...setup.at, event: setup.at.event ?? 'command_end' });
  if (latest < first) fail(undefined, 'at: this comes before the first step, which --from gives');
  if (stepOf(outline, setup.at) > last)
    fail(undefined, 'at: this comes after the last step, which --to gives');
}

/** Runs the scenario as the page will, so that its mistakes show now and not in the lecture. */
async function checkedPage(
  source: string,
  contents: Contents,
  attributes: Attributes,
): Promise<string> {
  const setup = parseSetup(attributes);
  const misspelt = [attributes.from, attributes.to, attributes.at].map(unknownEvent).find(Boolean);
  if (misspelt) fail(undefined, misspelt);
  const compare = setup.compare ?? contents.compare;
  const [{ outline }] = await traceBoth(contents.scenario, setup.settings, compare);
  refuseOpening(outline, setup);
  printWarnings(
    undefined,
    noticesOn(attributes).map((message) => ({ message })),
  );
  printWarnings(source, outline.warnings);
  for (const problem of outline.unmet) console.error(formatProblem(problem, source));
  if (outline.unmet.length > 0) process.exitCode = 1;
  return standalonePage(contents.title, attributes, readScript());
}

const isBenchmark = (source: string): boolean =>
  /\.ya?ml$/i.test(source) ||
  (!lessonTitle(source) && !existsSync(source) && BENCHMARKS.some(({ id }) => id === source));

async function benchmarkPage(
  source: string,
  size: string,
  set: Overrides,
  { theme, ...others }: Attributes,
): Promise<string> {
  const [other] = Object.keys(others);
  if (other)
    throw new UsageError(`--${other} is for lessons and scenarios, and this is a benchmark`);
  parseSetup({ theme });
  const { benchmark, text } = await loadBenchmark(source);
  const { changed } = parseChoice(benchmark, size, set);
  const query = new URLSearchParams({ size, ...asOverrides(changed) });
  const attributes = {
    benchmark: `${text === undefined ? benchmark.id : ''}?${query}`,
    scenario: text,
    theme,
  };
  return standalonePage(benchmark.title, attributes, readScript());
}

function pageOf(source: string, attributes: Attributes): Promise<string> {
  if (lessonTitle(source) || (/^\w[\w-]*$/.test(source) && !existsSync(source)))
    return checkedPage(
      source,
      { ...findLesson(source), title: lessonTitle(source) ?? source },
      { ...attributes, lesson: source },
    );
  return withFile(source, (text) => {
    const { lesson, warnings = [] } = looksLikeLesson(text) ? readLesson(text) : {};
    printWarnings(source, warnings);
    const contents = lesson ?? { title: basename(source), scenario: text };
    return checkedPage(source, contents, { ...attributes, scenario: text });
  });
}

function refuseOverwriting(source: string, output: string, force: boolean): void {
  const [from, to] = [source, output].map((path) =>
    existsSync(path) ? statSync(path) : undefined,
  );
  if (!to?.isFile()) return;
  const refuse = (why: string): never => {
    throw new UsageError(`${printable(output)}: ${why}`);
  };
  if (from?.ino === to.ino && from.dev === to.dev)
    refuse('writing the page here would overwrite its source');
  if (force || to.size === 0) return;
  if (to.size > MAX_PAGE_BYTES || !isStandalonePage(normaliseLines(readFileSync(output, 'utf8'))))
    refuse('this file exists, and is not a page that mmscope exported; give --force to replace it');
}

export async function exportPage(
  source: string,
  { output, set = {}, force = false, benchmark, size, ...attributes }: Options,
): Promise<void> {
  const guarding = (action: () => void): void => {
    try {
      action();
    } catch (error) {
      throw error instanceof UsageError ? error : fileError(output, error);
    }
  };
  guarding(() => refuseOverwriting(source, output, force));
  const wanted = benchmark || isBenchmark(source);
  if (size && !wanted) throw new UsageError('--size is for benchmarks');
  const page = await (wanted
    ? benchmarkPage(source, size ?? 'quick', set, attributes)
    : pageOf(source, { ...attributes, settings: formatSettings(set) }));
  guarding(() => writeFileSync(output, page));
  console.log(
    `Wrote ${printable(output)}${process.exitCode ? ', which will show that failure' : ''}`,
  );
}
