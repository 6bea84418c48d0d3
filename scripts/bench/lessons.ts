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

/** The page's script time for each press of a key, until the lesson goes no further that way. */
async function pressAll(page: Page, key: string): Promise<number[]> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  async function scriptMs(): Promise<number> {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'ScriptDuration')?.value ?? Number.NaN);
  }
  const times: number[] = [];
  while (times.length < MAX_STEPS) {
    const [said, before] = [await page.evaluate(SENTENCE), await scriptMs()];
    await page.keyboard.press(key);
    await page.waitForTimeout(SETTLE_MS);
    const after = await scriptMs();
    if (said === (await page.evaluate(SENTENCE)) && times.length > 0) break;
    times.push(after - before);
  }
  return times;
}

export const steps: Section = {
  heads: ['Lesson', 'Steps', 'Median', 'Slowest (goal 16.7)'],
  async *rows() {
    for (const id of TRACKS.flatMap(lessonsOf)) {
      yield withPage(async (page) => {
        await page.goto('#/benchmarks');
        await go(page, `/lessons/${id}`);
        await when(page, SENTENCE);
        await page.waitForLoadState('networkidle');
        const times = [
          ...(await pressAll(page, 'ArrowRight')),
          ...(await pressAll(page, 'ArrowLeft')),
        ];
        const slowest = Math.max(...times);
        const worst = judged(`${slowest.toFixed(1)} ms`, slowest <= FRAME_MS);
        return [id, `${times.length}`, `${median(times).toFixed(1)} ms`, worst];
      });
    }
  },
};
