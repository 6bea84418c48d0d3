// The main path in stock Firefox. Playwright drives only its own build, so Puppeteer drives this one.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { launch } from 'puppeteer-core';
import { findFirefox } from '../../scripts/lib/tools.ts';
import { playground, QUICK_BENCHMARK } from './pages.ts';

test('the main path works in Firefox', async ({ baseURL }) => {
  test.slow();
  const browser = await launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 },
  });
  try {
    await walk((await browser.pages())[0], baseURL);
  } finally {
    await browser.close();
  }
});

async function walk(page, baseURL) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const textOf = (selector) =>
    page.evaluate((it) => {
      const root = document.querySelector('mm-scope')?.shadowRoot ?? document;
      return [...root.querySelectorAll(it)].map(({ textContent }) => textContent).join('\n');
    }, selector);
  const sees = (selector, words) =>
    expect.poll(() => textOf(selector), { intervals: [50], timeout: 30_000 }).toMatch(words);
  const click = (selector) => page.locator(selector).click();
  const go = (route) => page.evaluate((it) => location.assign(`#/${it}`), route);

  await test.step('the front page', async () => {
    await page.goto(baseURL);
    await sees('.stage', /parent/);
    await click('a[href="#/lessons/fork-and-cow"]');
  });

  await test.step('a lesson', async () => {
    await sees('[role=status]', /Step 0\./);
    await click('.control-next');
    await page.keyboard.press('ArrowRight');
    await sees('[role=status]', /Step 2\./);
    for (let part = 1; !(await textOf('.options')); part++)
      await click(`.contents button:nth-child(${part})`);
    await click('.options button');
    await sees('.verdict', /Now press Next step/);
    while (/Now press Next step/.test(await textOf('.verdict')))
      await page.keyboard.press('ArrowRight');
    await sees('.verdict', /You were right|Not what you expected/);
    await page.evaluate(() => document.querySelector('.stage').focus());
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    await sees('.inspector', /Process parent/);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    await sees('.tip', /\S/);
  });

  await test.step('the playground', async () => {
    await go(playground({ views: 'memory frames cpus source' }));
    await sees('.source-line.lit', /\S/);
    expect(await textOf('.tip')).not.toMatch(/VMA|entry/);
    await sees('.frame-map', /active anon \d/);
    await click('.cm-line:last-child');
    await page.keyboard.press('End');
    await page.keyboard.press('Enter');
    await page.keyboard.type('spawn zed');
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

  await test.step('an embed, from a file', async () => {
    const file = test.info().outputPath('page.html');
    const script = pathToFileURL('dist/mmscope.js');
    writeFileSync(
      file,
      `<!doctype html><script src="${script}"></script><mm-scope lesson="fork-and-cow"></mm-scope>`,
    );
    await page.goto(pathToFileURL(file).href);
    await sees('[role=status]', /Step 0\./);
    await click('mm-scope >>> .control-next');
    await page.keyboard.press('ArrowRight');
    await sees('[role=status]', /Step 2\./);
  });

  expect(errors).toEqual([]);
}
