// WCAG 2.2 AA on every page: axe, and the contrast and reflow that it cannot judge.
import { expect } from '@playwright/test';
import { VIEWS } from '../../lib/lesson/index.ts';
import { test } from './host.ts';
import { findFaintShapes, findOverflow } from './legibility.ts';
import { BENCHMARKS, LESSONS, PAGES, playground, SCENARIO, visit } from './pages.ts';
import { button, sentence, unfold, violations } from './support.ts';

/** 320 pixels is a small phone, and also a window of 1280 at 400% zoom. */
const [DESKTOP, PHONE] = [
  { width: 1440, height: 900 },
  { width: 320, height: 640 },
];
/** Either pair has both themes and both sizes. Pages of one kind take turns. */
const PAIRS = [
  [
    ['light', DESKTOP],
    ['dark', PHONE],
  ],
  [
    ['dark', DESKTOP],
    ['light', PHONE],
  ],
];
/** A benchmark's later tables are drawn just as its first is, and C is coloured by its first lines. */
const REPEATS = ['.lab-table + .lab-table', '.source-line:nth-child(n + 30):not(.lit)', 'iframe'];

async function check(page, settings) {
  for (const [colorScheme, size] of settings) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    const where = `${page.url().slice(0, 70)}, ${colorScheme}, ${size.width} pixels wide`;
    expect.soft(await violations(page, ...REPEATS), where).toEqual([]);
    expect.soft(await page.evaluate(findOverflow), where).toEqual([]);
    expect.soft(await page.evaluate(findFaintShapes), where).toEqual([]);
  }
}

async function showTables(page) {
  await button(page, 'Tables').click();
  await expect(page.getByRole('table').first()).toBeVisible();
}

async function seek(page, index) {
  await page.getByRole('slider').fill(String(index));
  await expect(sentence(page)).toContainText(`Step ${index}.`);
}

// Each test visits many pages in one tab, where axe is loaded once and soon runs fast.
test('each kind of page suits everyone, with pictures and with tables', async ({ page }) => {
  test.slow();
  for (const [turn, [name, [route, ready]]] of Object.entries(PAGES).entries()) {
    await test.step(name, async () => {
      await visit(page, route, ready);
      await check(page, PAIRS[turn % 2]);
      if ((await button(page, 'Tables').count()) === 0) return;
      await showTables(page);
      await check(page, [PAIRS.flat()[turn % 4]]);
      await button(page, 'Tables').click();
    });
  }
});

test('so does every lesson', async ({ page }) => {
  test.slow();
  for (const [turn, lesson] of LESSONS.entries()) {
    await test.step(lesson, async () => {
      await visit(page, `lessons/${lesson}`);
      const last = Number(await page.getByRole('slider').getAttribute('max'));
      await seek(page, Math.round(last * 0.9));
      expect.soft(await page.evaluate(findFaintShapes)).toEqual([]);
      await seek(page, Math.round(last * 0.6));
      await check(page, [PAIRS.flat()[turn % 4]]);
    });
  }
});

test('so does every benchmark', async ({ page }) => {
  test.slow();
  // A worker that never answers leaves the page as it opens, with its published figures.
  await page.addInitScript(() => {
    window.Worker.prototype.postMessage = () => {};
  });
  for (const [turn, benchmark] of BENCHMARKS.entries()) {
    await test.step(benchmark, async () => {
      await visit(page, `benchmarks/${benchmark}`, '.chart-table');
      await unfold(page);
      await page.locator('.chart-table summary').last().click();
      await check(page, [PAIRS.flat()[turn % 4]]);
    });
  }
});

test('so do the dialogs, the inspector, and what a selection dims', async ({ page }) => {
  const views = VIEWS.filter((view) => !['source', 'frames', 'cpus'].includes(view)).join(' ');
  await visit(page, playground({ views }));
  await button(page, /^Frame \d+: holds 7/)
    .first()
    .click();
  await expect(page.locator('.node.dimmed').first()).toBeAttached();
  await check(page, PAIRS[0]);
  // The check itself can fail.
  await page
    .locator('.node.dimmed')
    .first()
    .evaluate((it) => it.setAttribute('opacity', '0.3'));
  expect(await page.evaluate(findFaintShapes)).not.toEqual([]);
  await visit(page, 'lessons/fork-and-cow');
  for (const [turn, name] of ['Share', 'Embed'].entries()) {
    await button(page, name).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await check(page, PAIRS[turn]);
    await page.keyboard.press('Escape');
    await expect(button(page, name)).toBeFocused();
  }
});

test('so does an embed, as a picture and as tables', async ({ page, host }) => {
  await host.show(
    `<main><h1>Notes</h1><mm-scope at="8:page_copied" views="memory anon_vmas frames cpus">${SCENARIO}</mm-scope></main>`,
  );
  await expect(page.locator('.stage .well').first()).toBeVisible();
  await check(page, PAIRS[0]);
  await showTables(page);
  await check(page, PAIRS[1].slice(1));
});
