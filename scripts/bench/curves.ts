// The trace page, from choosing a long trace of a real program until its last point.
import type { Page } from '@playwright/test';
import { POLICY_SETS } from '../../lib/trace/index.ts';
import { watchMemory, when, withPage } from './browser.ts';
import { judged, type Section, seconds } from './figures.ts';
import { pythonTrace } from './traces.ts';

const GOAL_MS = 22_200;
const STATUS = `(document.querySelector('.trace [role=status]')?.textContent ?? '')`;
const SIZE = /([\d,]+) references to ([\d,]+) pages/;

async function measure(page: Page, path: string, policies: string): Promise<string[]> {
  await page.goto('#/traces');
  // The choice of policies is offered only once there is a trace.
  await page.getByRole('button', { name: 'Replay this' }).click();
  await page.getByRole('combobox', { name: 'Compare' }).selectOption(policies);
  await when(page, `/Finished/.test(${STATUS})`);
  const peakMib = await watchMemory(page);
  const start = await page.evaluate(() => performance.now());
  await page.locator('input[type=file]').setInputFiles(path);
  await when(page, `!/Finished/.test(${STATUS})`);
  const read = (await when(page, `${SIZE}.test(${STATUS})`)) - start;
  const all = (await when(page, `/Finished/.test(${STATUS})`)) - start;
  const [, references = '', pages = ''] = SIZE.exec(await page.evaluate<string>(STATUS)) ?? [];
  const total = judged(seconds(all), all <= GOAL_MS);
  return [policies, references, pages, seconds(read), total, peakMib().toFixed(0)];
}

export const curves: Section = {
  heads: ['Policies', 'References', 'Pages', 'Read', `All (goal ${GOAL_MS / 1000})`, 'Peak MiB'],
  async *rows() {
    const path = await pythonTrace();
    for (const policies of Object.keys(POLICY_SETS))
      yield withPage((page) => measure(page, path, policies));
  },
};
