// The main path, for the browsers that Playwright does not drive.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { playground, QUICK_BENCHMARK } from './pages.ts';

/** `page` has `goto`, `evaluate`, `click`, `press` and `type`. A click waits for its target, and reaches into an embed. */
export async function walkMainPath(page, baseURL) {
  async function open(url) {
    await page.goto(url);
    await page.evaluate(() => {
      window.errors = [];
      addEventListener('error', ({ message }) => window.errors.push(message));
      addEventListener('unhandledrejection', ({ reason }) => window.errors.push(String(reason)));
    });
  }
  const expectNoErrors = async () => expect(await page.evaluate(() => window.errors)).toEqual([]);
  const textOf = (selector) =>
    page.evaluate((it) => {
      const root = document.querySelector('mm-scope')?.shadowRoot ?? document;
      return [...root.querySelectorAll(it)].map(({ textContent }) => textContent).join('\n');
    }, selector);
  const sees = (selector, words) =>
    expect.poll(() => textOf(selector), { intervals: [50], timeout: 30_000 }).toMatch(words);
  const { click } = page;
  const go = (route) => page.evaluate((it) => location.assign(`#/${it}`), route);

  await test.step('the front page', async () => {
    await open(baseURL);
    await sees('.stage', /parent/);
    await click('a[href="#/lessons/fork-and-cow"]');
  });

  await test.step('a lesson', async () => {
    await sees('[role=status]', /Step 0\./);
    await click('.control-next');
    await page.press('ArrowRight');
    await sees('[role=status]', /Step 2\./);
    for (let part = 1; !(await textOf('.options')); part++)
      await click(`.contents button:nth-child(${part})`);
    await click('.options button');
    await sees('.verdict', /Now press Next step/);
    while (/Now press Next step/.test(await textOf('.verdict'))) await page.press('ArrowRight');
    await sees('.verdict', /You were right|Not what you expected/);
    await page.evaluate(() => document.querySelector('.stage').focus());
    for (const key of ['ArrowDown', 'Enter']) await page.press(key);
    await sees('.inspector', /Process parent/);
    await page.press('ArrowDown');
    await page.press('ArrowDown');
    await sees('.tip', /\S/);
  });

  await test.step('the playground', async () => {
    await go(playground({ views: 'memory frames cpus source' }));
    await sees('.source-line.lit', /\S/);
    expect(await textOf('.tip')).not.toMatch(/VMA|entry/);
    await sees('.frame-map', /active anon \d/);
    await click('.cm-line:last-child');
    await page.press('End');
    await page.press('Enter');
    await page.type('spawn zed');
    await sees('[role=status]', /zed/);
    await click('[aria-label=Tables]');
    await sees('.data-table tr', /heap\[0\] writable, points at frame \d+42/);
  });

  await test.step('a benchmark', async () => {
    await go(QUICK_BENCHMARK);
    await sees('.lab-state', /Finished \d+ runs/);
    await click('.plot');
    await click('.point-actions a');
    await sees('[role=status]', /Step 0\./);
  });

  await expectNoErrors();

  await test.step('an embed, from a file', async () => {
    const file = test.info().outputPath('page.html');
    const script = pathToFileURL('dist/mmscope.js');
    writeFileSync(
      file,
      `<!doctype html><script src="${script}"></script><mm-scope lesson="fork-and-cow"></mm-scope>`,
    );
    await open(pathToFileURL(file).href);
    await sees('[role=status]', /Step 0\./);
    await click('.control-next');
    await page.press('ArrowRight');
    await sees('[role=status]', /Step 2\./);
  });

  await expectNoErrors();
}
