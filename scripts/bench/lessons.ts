// What a lesson costs to open, and to step through.

import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { max } from 'd3-array';
import { lessonsOf, TRACKS } from '../../lib/course/tracks.ts';
import { go, SENTENCE, when, withPage } from './browser.ts';
import { judged, median, type Section } from './figures.ts';

const FRAME_MS = 1000 / 60;
const MAX_STEPS = 60;
/** Long enough for the worker's pictures and the next frame. */
const SETTLE_MS = 50;

export const BUDGET_BYTES = 400_000;

/** All that opening the first lesson fetches, gzipped, and the paths. */
export async function firstLesson(page: Page): Promise<{ bytes: number; paths: string[] }> {
  const urls = new Set<string>();
  page.context().on('request', (request) => urls.add(request.url().replace(/#.*/, '')));
  await page.goto('#/lessons');
  await page.locator('.cards a').first().click();
  await when(page, `document.querySelector('.workspace .stage') && ${SENTENCE}`);
  await page.waitForLoadState('networkidle');
  const bodies = await Promise.all(
    [...urls].map(async (url) => (await page.request.get(url)).body()),
  );
  const bytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
  return { bytes, paths: [...urls].map((url) => new URL(url).pathname) };
}

export const size: Section = {
  heads: ['Cold load', 'Files', 'Gzipped (goal 400 KB)'],
  async *rows() {
    const { bytes, paths } = await withPage(firstLesson);
    const total = judged(`${(bytes / 1000).toFixed(0)} KB`, bytes <= BUDGET_BYTES);
    yield ['The first lesson', `${paths.length}`, total];
  },
};

/** Reads the main thread's totals so far, in milliseconds: by the wall's clock, or by the thread's own. */
async function meter(
  page: Page,
  timeDomain: 'timeTicks' | 'threadTicks',
): Promise<() => Promise<Record<'script' | 'all', number>>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain });
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    const ms = (wanted: string): number =>
      1000 * (metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN);
    return { script: ms('ScriptDuration'), all: ms('TaskDuration') };
  };
}

/** `all` has style, layout and paint too. A busy machine stretches CPU time less than the wall's. */
type Press = Record<'script' | 'scriptCpu' | 'allCpu', number>;

/** Presses each key until the lesson goes no further that way. */
async function pressAll(page: Page, keys: readonly string[]): Promise<Press[]> {
  const [wall, cpu] = [await meter(page, 'timeTicks'), await meter(page, 'threadTicks')];
  const presses: Press[] = [];
  for (const key of keys) {
    for (let pressed = 0; pressed < MAX_STEPS; pressed++) {
      const said = await page.evaluate(SENTENCE);
      const [wallBefore, cpuBefore] = await Promise.all([wall(), cpu()]);
      await page.keyboard.press(key);
      await page.waitForTimeout(SETTLE_MS);
      const [wallAfter, cpuAfter] = await Promise.all([wall(), cpu()]);
      if (said === (await page.evaluate(SENTENCE)) && pressed > 0) break;
      presses.push({
        script: wallAfter.script - wallBefore.script,
        scriptCpu: cpuAfter.script - cpuBefore.script,
        allCpu: cpuAfter.all - cpuBefore.all,
      });
    }
  }
  return presses;
}

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** CPU time, in microseconds. */
  readonly tdur?: number;
  readonly args?: { readonly name?: string };
}

/** The CPU time of the main thread's longest task, whatever it was for, while `work` goes on. */
async function withLongestTask<T>(page: Page, work: () => Promise<T>): Promise<[T, number]> {
  const browser = page.context().browser();
  if (!browser) throw new Error('the page has no browser to trace');
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  const result = await work();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const threads = events.filter(({ args }) => args?.name === 'CrRendererMain');
  const tasks = events.filter(
    ({ name, pid, tid }) =>
      name === 'RunTask' && threads.some((it) => it.pid === pid && it.tid === tid),
  );
  return [result, (max(tasks, ({ tdur }) => tdur) ?? Number.NaN) / 1000];
}

const inMs = (time: number): string => `${time.toFixed(1)} ms`;
const inFrame = (time: number): string => judged(inMs(time), time <= FRAME_MS);

export const steps: Section = {
  heads: [
    'Lesson',
    'Steps',
    'Median script',
    'Slowest script (goal 16.7)',
    'Slowest script, CPU',
    'Longest task, CPU',
    'Most work, CPU',
  ],
  async *rows() {
    for (const id of TRACKS.flatMap(lessonsOf)) {
      yield withPage(async (page) => {
        await page.goto('#/benchmarks');
        await go(page, `/lessons/${id}`);
        await when(page, SENTENCE);
        await page.waitForLoadState('networkidle');
        const [presses, longest] = await withLongestTask(page, () =>
          pressAll(page, ['ArrowRight', 'ArrowLeft']),
        );
        const most = (figure: keyof Press): number => Math.max(...presses.map((it) => it[figure]));
        return [
          id,
          `${presses.length}`,
          inMs(median(presses.map(({ script }) => script))),
          ...[most('script'), most('scriptCpu'), longest].map(inFrame),
          inMs(most('allCpu')),
        ];
      });
    }
  },
};
