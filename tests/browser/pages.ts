// Every page of the app. Lessons, views and benchmarks come from the source; add other routes here.
import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { VIEWS } from '../../lib/lesson/index.ts';
import { packLink } from '../../lib/link/index.ts';
import { EPISODES } from '../support/course.ts';

const idsIn = (folder, ending) =>
  readdirSync(folder).flatMap((name) =>
    name.endsWith(ending) ? name.slice(0, -ending.length) : [],
  );

export const LESSONS = EPISODES.map(({ id }) => id);
export const BENCHMARKS = idsIn('lessons/benchmarks', '.yaml');

/** Three programs fit in RAM, so each run takes next to no time. */
export const QUICK_BENCHMARK = 'benchmarks/tight-desktop?programs=3&rounds=1';

/** It gives every view something to show. */
export const SCENARIO = `set cache_colour 16K
set swap 16K
set cpus 2
file f 2p
spawn p
p: mmap heap 2p rw
p: mmap m 2p rw shared file=f
p: write heap 7
p: read m
p: fork c
c: write heap[0] 42`;

export const playground = (attributes) =>
  `playground?${packLink({ scenario: SCENARIO, at: '8:page_copied', ...attributes })}`;

/** A route, and a selector that matches once its page is whole. */
export const PAGES = {
  'the front page': ['', '.stage'],
  'the list of benchmarks': ['benchmarks', '.cards'],
  'the glossary': ['glossary', 'main h1'],
  'the timeline': ['timeline', 'main h1'],
  practice: ['exercises', 'main input[type=text]'],
  'a homework': ['exercises?seed=a', 'main input[type=text]'],
  'a homework with tables to fill in': ['exercises?seed=a&kinds=replacement,tlb', '.answer-grid'],
  'a challenge as homework': ['exercises?seed=a&kinds=challenge:tlb', '.goals'],
  marking: ['marks', '.marks-steps'],
  'replaying a trace': ['traces', '.trace-inputs'],
  importing: ['import', '.import-sources'],
  'opening a lesson': ['open', '.opener'],
  "a lesson's introduction": ['lessons/fork-and-cow', '.sentence .spoken'],
  'a search': ['?q=working+set', '.results li'],
  'a challenge': ['lessons/fork-and-cow?goto=challenge', '.goals .met'],
  'a race': ['lessons/stale-tlb?goto=challenge', '.cpu-card'],
  'a bad address': ['nowhere', '[role=alert]'],
  'the playground with every view': [playground({ views: VIEWS.join(' ') }), '.source-line.lit'],
  'two machines': [
    playground({ views: 'memory frames cpus', compare: 'rmap=pte_chain' }),
    '.stage .well',
  ],
  'a finished benchmark': [QUICK_BENCHMARK, 'text=/Finished \\d+ runs/'],
  "a benchmark's moment": [`${QUICK_BENCHMARK}&moment=off:2`, '.sentence .spoken'],
};

export async function visit(page, route, ready = '.sentence .spoken') {
  const [last] = await page.$$('main > :last-child');
  await page.goto(`#/${route}`);
  await last?.waitForElementState('hidden');
  await expect(page.locator(ready).first()).toBeAttached();
}
