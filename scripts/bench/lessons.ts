// What a lesson costs to open, and to step through.

import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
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

interface Press {
  readonly script: number;
  /** With style, layout and paint, in CPU time, which a busy machine stretches less. */
  readonly work: number;
}

/** Starts timing the page's frames. The result gives the longest gap between two so far. */
async function watchFrames(page: Page): Promise<() => Promise<number>> {
  // A late frame is still told the time at which it was due, so the clock is read instead.
  const gaps = await page.evaluateHandle<{ longest: number }>(`(() => {
    const gaps = { longest: 0 };
    let last;
    requestAnimationFrame(function frame() {
      const now = performance.now();
      gaps.longest = Math.max(gaps.longest, now - (last ?? now));
      last = now;
      requestAnimationFrame(frame);
    });
    return gaps;
  })()`);
  return () => gaps.evaluate(({ longest }) => longest);
}

/** Presses each key until the lesson goes no further that way. */
async function pressAll(page: Page, keys: readonly string[]): Promise<Press[]> {
  const [wall, cpu] = [await meter(page, 'timeTicks'), await meter(page, 'threadTicks')];
  const read = async (): Promise<Press> => ({
    script: (await wall()).script,
    work: (await cpu()).all,
  });
  const presses: Press[] = [];
  for (const key of keys) {
    for (let pressed = 0; pressed < MAX_STEPS; pressed++) {
      const [said, before] = [await page.evaluate(SENTENCE), await read()];
      await page.keyboard.press(key);
      await page.waitForTimeout(SETTLE_MS);
      const after = await read();
      if (said === (await page.evaluate(SENTENCE)) && pressed > 0) break;
      presses.push({ script: after.script - before.script, work: after.work - before.work });
    }
  }
  return presses;
}

const inMs = (time: number): string => `${time.toFixed(1)} ms`;

export const steps: Section = {
  heads: [
    'Lesson',
    'Steps',
    'Median script',
    'Slowest script (goal 16.7)',
    'Most work, CPU',
    'Longest gap between frames',
  ],
  async *rows() {
    for (const id of TRACKS.flatMap(lessonsOf)) {
      yield withPage(async (page) => {
        await page.goto('#/benchmarks');
        await go(page, `/lessons/${id}`);
        await when(page, SENTENCE);
        await page.waitForLoadState('networkidle');
        const longestGap = await watchFrames(page);
        const presses = await pressAll(page, ['ArrowRight', 'ArrowLeft']);
        const most = (figure: keyof Press): number => Math.max(...presses.map((it) => it[figure]));
        return [
          id,
          `${presses.length}`,
          inMs(median(presses.map(({ script }) => script))),
          judged(inMs(most('script')), most('script') <= FRAME_MS),
          inMs(most('work')),
          inMs(await longestGap()),
        ];
      });
    }
  },
};
