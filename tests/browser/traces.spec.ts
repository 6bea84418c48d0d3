import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { button, sentence, stepTo, test, violations } from './support.ts';

async function missTable(page) {
  const chart = page.getByRole('region', { name: 'Misses against memory size' }).first();
  await chart.getByText('As a table').click();
  return chart.getByRole('table');
}

test('a pasted string is plotted, and can be stepped through', async ({ page }) => {
  await page.goto('#/traces');
  await button(page, 'Replay this').click();
  await expect(sentence(page).first()).toContainText(
    /page numbers, in decimal.*The pages are 1, 2, 3, 4, 1, 2, 5, 1, … 12 references to 5 pages. Finished/,
  );
  const row = (await missTable(page)).getByRole('row').nth(4);
  await expect(row.getByRole('cell')).toContainText(['10', '8', '10', '6', '8']);
  await page.getByRole('combobox', { name: 'Policy' }).selectOption('opt');
  await page.getByRole('link', { name: 'Step through' }).click();
  await stepTo(page, 'evicts');
  await expect(sentence(page)).toContainText(
    'evicts page 3, whose next use, 6 references from now',
  );
  await expect(page.locator('.grid .loaded')).toHaveText(['1', '2', '3', '4']);
});

test('the real trace loads and plots', async ({ page }) => {
  await page.goto('#/traces');
  await button(page, 'Try a real run of gzip').click();
  await expect(sentence(page).first()).toContainText(
    /lackey's output.*references to \d+ pages. Finished/,
    { timeout: 40_000 },
  );
  await expect((await missTable(page)).getByRole('row')).toHaveCount(13);
  await expect(page.getByText("LRU's line is exact")).toContainText(/From \d+ frames on/);
  await expect(page.locator('.touches path').first()).toHaveAttribute('d', /^M/);
  expect(await violations(page)).toEqual([]);
});

test('an ambiguous file waits for a format, and a long one can be cancelled', async ({ page }) => {
  await page.goto('#/open');
  const choose = (name, buffer) =>
    page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });
  await choose('hw.txt', Buffer.from('0x1000\n0x2000\n0x1008\n'));
  await expect(page.getByRole('alert')).toContainText('page numbers or addresses?');
  await page.getByRole('combobox', { name: 'Format' }).selectOption('addresses');
  await expect(sentence(page).first()).toContainText('3 references to 2 pages');

  const block = Array.from({ length: 1000 }, (_, at) => at).join('\n');
  await choose('long.gz', gzipSync(`${block}\n`.repeat(5000)));
  await button(page, 'Cancel').click();
  await expect(sentence(page).first()).toContainText('Cancelled.');
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await button(page, 'Run again').click();
  await expect(page.getByRole('progressbar')).toHaveCount(1);
});

test("Belady's anomaly is pointed out, and the other policies can be compared", async ({
  page,
}) => {
  await page.goto('#/traces');
  await button(page, 'Replay this').click();
  await expect(page.locator('.anomaly').first()).toContainText(
    'FIFO rises, from 9 misses with 3 frames to 10 with 4',
  );
  await page.getByRole('combobox', { name: 'Compare' }).selectOption({ index: 1 });
  await expect(page.locator('.trace-misses th')).toContainText(['MRU', 'LIFO', 'LFU']);
  await expect(page.locator('.trace-misses td')).toContainText(['7', '8', '10']);
});
