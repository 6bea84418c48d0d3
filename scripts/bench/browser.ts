// The built site in Chromium, served to this computer only.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium, type Page } from '@playwright/test';
import sirv from 'sirv';
import { findChromium } from '../lib/tools.ts';

const PATIENCE_MS = 20 * 60_000;

/** A new browser each time, so that nothing is cached or remembered. */
export async function withPage<T>(use: (page: Page) => Promise<T>): Promise<T> {
  const server = createServer(sirv('dist/site')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({
      baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
      viewport: { width: 1440, height: 900 },
      reducedMotion: 'reduce',
    });
    page.setDefaultTimeout(PATIENCE_MS);
    return await use(page);
  } finally {
    await browser.close();
    server.close();
  }
}

/** Goes to a route, and gives the page's own clock. */
export const go = (page: Page, route: string): Promise<number> =>
  page.evaluate((hash) => {
    location.hash = hash;
    return performance.now();
  }, route);

/** The page's clock when that expression is first true. A message of failure throws. */
export async function when(page: Page, expression: string): Promise<number> {
  const failure = `document.querySelector('[role=alert]')?.textContent`;
  const outcome = await page.waitForFunction(
    `${failure} || ((${expression}) && performance.now())`,
    undefined,
    { polling: 20 },
  );
  const value = await outcome.jsonValue();
  if (typeof value !== 'number') throw new Error(`the page says: ${value}`);
  return value;
}

export const SENTENCE = `document.querySelector('.sentence')?.textContent`;

/** Starts sampling the tab's resident memory, workers included. The result ends that, and gives MiB. */
export async function watchMemory(page: Page): Promise<() => number> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const processes = (await session?.send('SystemInfo.getProcessInfo'))?.processInfo ?? [];
  const pids = processes.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  let peak = 0;
  const timer = setInterval(() => {
    const sizes = execFileSync('ps', ['-o', 'rss=', '-p', pids.join()], { encoding: 'utf8' });
    peak = Math.max(peak, ...sizes.split('\n').map(Number));
  }, 250).unref();
  return () => {
    clearInterval(timer);
    return peak / 1024;
  };
}
