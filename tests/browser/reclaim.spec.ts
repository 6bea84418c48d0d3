import { expect } from '@playwright/test';
import { packLink } from '../../lib/link/index.ts';
import { bothStages, button, open, sentence, stepOn, test, violations } from './support.ts';

const card = (page, name) => page.getByRole('button', { name }).first();

test('side by side, only the patched machine keeps the code active', async ({ page }) => {
  await open(page, 'lessons/keeping-programs?at=12:scan_verdict');
  await expect(sentence(page)).toContainText(/Left: .*deactivated.*Right: .*protected/);
  const [unpatched, patched] = bothStages(page);
  await expect(patched.locator('[data-tip^="prog[0]"]').first()).toHaveAttribute(
    'data-tip',
    /the active file list/,
  );
  await expect(unpatched.locator('[data-tip^="prog[0]"]').first()).toHaveAttribute(
    'data-tip',
    /the inactive file list/,
  );
});

test('the scan reads an accessed bit, clears it, and activates the page', async ({ page }) => {
  await open(page, 'lessons/two-lists?at=14:scan_page:2');
  await expect(card(page, /^photo\[0\].* inactive file list: accessed/)).toBeVisible();
  await stepOn(page);
  await expect(page.locator('.stage')).toContainText('accessed bit was 1: cleared');
  expect(await violations(page)).toEqual([]);
  await stepOn(page);
  await card(page, /^photo\[0\].* the active file list: not accessed/).click();
  await expect(page.locator('.inspector')).toContainText('active file');
});

test('the map counts half a million frames, and zooms to a single one', async ({ page }) => {
  const scenario = 'set ram 2G\nfile f 40M sparse\nspawn p\np: pread f 0 40M';
  await open(page, `playground?${packLink({ scenario, views: 'frames', at: '3:command_end' })}`);
  const map = page.locator('.frame-map');
  await expect(map).toContainText('All 524,288 frames');
  await expect(map).toContainText('inactive file 10,240');
  const canvas = map.locator('canvas');
  const { width, height } = await canvas.boundingBox();
  const pointedAt = async (x, y) => {
    await canvas.hover({ position: { x, y } });
    return Number((await map.locator('header p').innerText()).replace(/\D/g, ''));
  };
  await pointedAt(width / 2, 2);
  await expect(map.locator('header p')).toContainText('inactive file');
  const span = async () =>
    (await pointedAt(width / 2 + 140, height / 2)) - (await pointedAt(width / 2, height / 2));
  expect(await span()).toBeGreaterThan(100);
  for (let turn = 0; turn < 5; turn++) await button(page, 'Zoom in').click();
  expect(await span()).toBeLessThanOrEqual(3);
  expect(await violations(page)).toEqual([]);
});
