// The app with no mouse, and the ways round what needs a steady hand.
import { expect } from '@playwright/test';
import { findHiddenFocus } from './legibility.ts';
import { playground, QUICK_BENCHMARK, visit } from './pages.ts';
import { button, open, sentence, test } from './support.ts';

const hasFocus = (locator) => locator.evaluate((it) => it === document.activeElement);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  // What a key brings up is scrolled to in the next frame, which no hand outruns.
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

/** Checks each stop on the way, and returns how many there were. */
async function tabTo(page, target, key = 'Tab') {
  await expect(target).toBeAttached();
  let stops = 0;
  while (!(await hasFocus(target))) {
    await page.keyboard.press(key);
    expect(await page.evaluate(findHiddenFocus)).toEqual([]);
    expect(++stops).toBeLessThan(80);
  }
  return stops;
}

const cursorOf = (stage) =>
  stage.evaluate(
    (it) => document.getElementById(it.getAttribute('aria-activedescendant')).ariaLabel,
  );

test('a lesson, from the front page to its question, its picture and its tables', async ({
  page,
}) => {
  await visit(page, '', '.stage');
  await tabTo(page, button(page, 'Skip to the content'));
  await press(page, 'Enter');
  await expect(page.getByRole('main')).toBeFocused();
  await tabTo(page, page.locator('a[href="#/lessons/fork-and-cow"]').last());
  await press(page, 'Enter');
  await expect(page).toHaveTitle(/^Fork and copy-on-write/);
  await expect(page.getByRole('main', { name: /^Fork/ })).toBeFocused();

  const option = page.locator('.options button').first();
  for (let part = 1; (await option.count()) === 0; part++) {
    await tabTo(page, button(page, new RegExp(`^Part ${part}:`)));
    await press(page, 'Enter');
  }
  await tabTo(page, option);
  await press(page, 'Space');
  await expect(option).toHaveAttribute('aria-pressed', 'true');

  const stage = page.locator('.stage');
  await tabTo(page, stage);
  await expect(page.getByRole('tooltip')).toContainText('from box to box');
  const before = await sentence(page).innerText();
  await press(page, 'ArrowDown');
  expect(await cursorOf(stage)).toBe('Process parent');
  await press(page, 'Shift+ArrowDown', 'Shift+ArrowDown', 'ArrowDown', 'Enter');
  expect(await cursorOf(stage)).toMatch(/^parent's PTE for heap\[1\]/);
  await expect(page.locator('.cursor-ring')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Inspector' })).toContainText('heap[1]');
  await press(page, 'Escape', 'ArrowRight');
  await expect(sentence(page)).not.toHaveText(before);
  // Only the sentence's terms lie between the picture and the player.
  expect(await tabTo(page, button(page, 'Go to the start'))).toBeLessThan(5);

  await tabTo(page, button(page, 'Tables'));
  await press(page, 'Enter', 'End', 'ArrowRight'); // which skips the open questions
  await expect(page.getByRole('table', { name: 'Processes' })).toBeVisible();
  await expect(stage).toHaveCount(0);
  await tabTo(page, page.getByRole('link', { name: /^Next lesson/ }), 'Shift+Tab');
  await press(page, 'Enter');
  await expect(page).not.toHaveTitle(/^Fork and copy-on-write/);
  await expect(button(page, 'Tables')).toHaveAttribute('aria-pressed', 'true');
});

test('the playground, on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await visit(page, playground({ views: 'memory cpus' }), '.stage .well');
  await tabTo(page, page.getByRole('textbox'));
  await press(page, 'Control+End', 'Enter');
  await page.keyboard.insertText('spawn other');
  await expect(sentence(page)).toContainText('other');
  await tabTo(page, page.locator('.stage'));
  await press(page, 'ArrowDown', 'Enter');
  await tabTo(page, page.locator('.actions').getByRole('button', { name: /fork/i }), 'Shift+Tab');
  await press(page, 'Enter');
  await expect(page.getByRole('textbox')).toContainText(/spawn other.*p: fork/s);
  await tabTo(page, button(page, 'Tables'));
  await tabTo(page, button(page, 'Skip to the player'), 'Shift+Tab');
  await press(page, 'Enter');
  await expect(button(page, 'Next step')).toBeFocused();
});

test('a benchmark, at 200% zoom', async ({ page }) => {
  await page.setViewportSize({ width: 720, height: 450 });
  await visit(page, QUICK_BENCHMARK, 'text=/Finished \\d+ runs/');
  await tabTo(page, page.locator('summary', { hasText: 'Change the workload' }));
  await tabTo(page, page.getByLabel('Programs', { exact: true }));
  await press(page, 'Control+A', '2', 'Enter');
  const chart = page.getByRole('slider', { name: 'Major faults', exact: true });
  await expect(chart).toHaveAttribute('aria-valuemax', '3');
  await tabTo(page, chart, 'Shift+Tab');
  await press(page, 'End');
  await tabTo(page, page.getByText('As a table: Major faults', { exact: true }));
  await press(page, 'Enter');
  await expect(
    page
      .getByRole('table', { name: /^Major faults/ })
      .getByRole('rowheader')
      .last(),
  ).toContainText('(picked)');
  await page.setViewportSize({ width: 1440, height: 900 });
  await tabTo(page, page.locator('summary', { hasText: 'All the figures' }));
  await press(page, 'Enter');
  await tabTo(page, page.locator('.lab-table .term').first());
  await tabTo(page, page.getByRole('link', { name: /^Step into/ }).first(), 'Shift+Tab');
  await press(page, 'Enter');
  await expect(sentence(page)).toContainText('Step 0.');
  await press(page, 'ArrowRight');
  await expect(sentence(page)).toContainText('Step 1.');
});

test('a bare letter acts only in the figure, and a tip can be hovered and dismissed', async ({
  page,
}) => {
  await open(page, 'lessons/fork-and-cow');
  await press(page, 'f');
  await expect(page.getByRole('slider')).toHaveValue('0');
  await button(page, 'Next line').hover();
  const tip = page.getByRole('tooltip');
  const { x, y, width, height } = await tip.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 12 });
  await expect(tip).toContainText('Next line');
  await press(page, 'Escape');
  await expect(tip).toHaveCount(0);
  await page.locator('.stage').focus();
  await press(page, 'f');
  await expect(sentence(page)).toContainText('page fault');
});

test('buttons do what dragging does, in the map of frames', async ({ page }) => {
  await visit(page, playground({ views: 'frames' }), '.frame-map canvas');
  const map = page.locator('.frame-map');
  const sight = () => map.locator('canvas').evaluate((it) => String(it.__zoom));
  await button(map, 'Zoom in').click();
  for (const way of ['right', 'down', 'left', 'up']) {
    const before = await sight();
    await button(map, `Look ${way}`).click();
    expect(await sight()).not.toBe(before);
  }
});
