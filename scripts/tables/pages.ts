// The manual's pages, and what one source of figures would write in them today.
import type { Size } from '../../lib/benchmark/index.ts';
import { filesUnder, readText } from '../lib/files.ts';
import { benchmarkWriter } from './benchmark.ts';
import { writeGuess } from './guesses.ts';
import { rewrite, sourcesIn, type Writer } from './markdown.ts';
import { writeRace } from './races.ts';
import { writeReclaim } from './reclaim.ts';
import { writeRecordings } from './recordings.ts';

/** Any other source is a benchmark's id. */
const WRITERS: Readonly<Record<string, Writer>> = {
  guesses: writeGuess,
  races: writeRace,
  reclaim: writeReclaim,
  recordings: writeRecordings,
};

export const PAGES = filesUnder('docs', '.md').filter((path) => !path.startsWith('docs/recipes/'));

/** Its figures are the host's times, which `npm run bench` writes. */
export const TIMED_PAGE = 'docs/performance.md';
const MODELLED_PAGES = PAGES.filter((path) => path !== TIMED_PAGE);

export const allSources = (): string[] =>
  [...new Set(MODELLED_PAGES.map(readText).flatMap(sourcesIn))].sort();

export interface Page {
  readonly path: string;
  readonly old: string;
  readonly fresh: string;
}

export async function pagesOf(source: string, size: Size = 'published'): Promise<Page[]> {
  const write = WRITERS[source] ?? (await benchmarkWriter(source, size));
  const pages: Page[] = [];
  for (const path of MODELLED_PAGES) {
    const old = readText(path);
    if (sourcesIn(old).includes(source))
      pages.push({ path, old, fresh: await rewrite(old, source, write) });
  }
  return pages;
}
