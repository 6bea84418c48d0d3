// Reads the files that a reader has given, and goes to the page for their kind.
import { looksLikeBenchmark, scenarioNamedIn, withScenario } from '../../../lib/benchmark/index.ts';
import { looksLikeLesson } from '../../../lib/lesson/index.ts';
import { packLink } from '../../../lib/link/index.ts';
import { fail } from '../../../lib/text/index.ts';
import { refuseUnfetched } from '../../engine/failure.ts';
import { give } from '../import/given.ts';
import { openTrace } from '../traces/chosen.ts';
import { readFile, type Source } from './source.ts';

let latest: Source | undefined;

/** A link could claim any name, so a file's name is known only on the page that it was dropped on. */
export const originOf = (text: string): string =>
  latest?.text === text ? latest.origin : 'a file or a link';

const isOurs = ({ name }: File): boolean => /\.(md|scn|ya?ml)$/i.test(name);

async function isImport(file: File): Promise<boolean> {
  if (isOurs(file)) return false;
  if (location.hash.startsWith('#/import')) return true;
  return (await import('../import/sniff.ts').catch(refuseUnfetched)).looksImportable(file);
}

async function isTrace(file: File): Promise<boolean> {
  if (isOurs(file)) return false;
  if (location.hash.startsWith('#/traces')) return true;
  return (await import('../traces/sniff.ts').catch(refuseUnfetched)).looksLikeTrace(file);
}

const isYaml = ({ name }: File): boolean => /\.ya?ml$/i.test(name);

async function withItsScenario(
  source: Source,
  { name }: File,
  others: readonly File[],
): Promise<Source> {
  const wanted = scenarioNamedIn(source.text);
  if (!wanted) return source;
  const scenario =
    others.find((it) => it.name === wanted) ??
    fail(undefined, `${name} runs ${wanted}, so give those two files together`);
  return { ...source, text: withScenario(source.text, (await readFile(scenario)).text) };
}

function pageFor(file: File, text: string): string {
  if (isYaml(file) || looksLikeBenchmark(text)) return 'benchmarks';
  return looksLikeLesson(text) || /\.md$/i.test(file.name) ? 'open' : 'playground';
}

/** One file, or a benchmark and its scenario. The text goes into the address, so that reloading and going back both keep it. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const file = files.find(isYaml) ?? files[0];
  if (!file) return;
  if (files.length > (isYaml(file) ? 2 : 1))
    fail(undefined, 'give one file at a time, or a benchmark with its scenario');
  if (await isImport(file)) {
    give({ name: file.name, blob: file });
    location.hash = '#/import';
    return;
  }
  if (await isTrace(file)) {
    openTrace({ name: file.name, blob: file });
    location.hash = '#/traces';
    return;
  }
  latest = await withItsScenario(await readFile(file), file, files);
  const { text } = latest;
  if (!text.trim()) fail(undefined, `could not open ${file.name}: it is empty`);
  if (text.includes('\0')) fail(undefined, `could not open ${file.name}: it is not text`);
  location.hash = `#/${pageFor(file, text)}?${packLink({ scenario: text })}`;
}
