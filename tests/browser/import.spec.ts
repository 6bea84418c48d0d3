// From a real program's files to a picture, and on to a link.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { button, drop, test, violations } from './support.ts';

const read = (path) => readFileSync(path, 'utf8');

test('a log that is dropped anywhere is drawn, edited and shared, and nothing is sent', async ({
  page,
}) => {
  const methods = new Set();
  page.context().on('request', (it) => methods.add(it.method()));
  await page.goto('#/glossary');
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await drop(page, { log: read('tests/imports/pipeline.strace') });
  await expect(page.locator('.stage')).toContainText('RSS is not known');
  await expect(page.getByRole('region', { name: 'Passed over' })).toContainText('1 failed call');
  await page.getByRole('button', { name: /^Show cat-/ }).click();
  await expect(page.locator('.stage')).toContainText(/cat-\d+'s address space.*libc/);
  expect(await violations(page)).toEqual([]);
  await page.getByRole('link', { name: 'Read and edit it' }).click();
  await expect(page.locator('.cm-content')).toContainText('# Imported from the output of strace');
  await button(page, 'Share').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('holds the paths');
  expect(methods).toEqual(new Set(['GET']));
});

test('pasted text stays text, a bad line is named, and an unknown pid is asked about', async ({
  page,
}) => {
  await page.goto('#/import');
  const map = 'mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, 3</x/\\74b\\76bold>, 0) = ';
  await page
    .getByLabel('Paste it here')
    .fill(`7 ${map}0x10000\n8 ${map}0x20000\n8 munmap(<b>) = 0`);
  await button(page, 'Draw this').click();
  await expect(page.getByRole('alert')).toContainText('how pid 8 began');
  await button(page, 'They are threads').click();
  await expect(page.locator('.notice')).toContainText(/Line 3.*munmap\(<b>/);
  await expect(page.locator('.stage')).toContainText('VSZ 8 KiB');
});

test('meminfo and an OOM report are drawn, and each part leads to a lesson', async ({ page }) => {
  await page.goto('#/import');
  await button(page, 'Example: Why was it killed?').click();
  await expect(page.locator('.ram-row.killed')).toContainText('Web Content was killed');
  expect(await violations(page)).toEqual([]);
  await page.getByLabel('This log has 2 kills').selectOption({ index: 0 });
  await expect(page.locator('.finding')).toContainText('/web was at its limit of 64 MiB');
  await page.setViewportSize({ width: 320, height: 700 });
  await button(page, "Example: Where has the machine's RAM gone?").click();
  await expect(page.getByRole('region', { name: 'Can be reclaimed' })).toContainText('Clean pages');
  expect(await violations(page)).toEqual([]);
  await expect(page.locator('.ram a[title*=undefined]')).toHaveCount(0);
  await page.getByRole('link', { name: 'Page tables' }).click();
  await expect(page).toHaveURL(/lessons\/page-table-levels/);
});
