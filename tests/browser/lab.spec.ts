import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { button, sentence, test, unfold, violations } from './support.ts';

/** Three programs fit in RAM, so each run takes next to no time. */
const SMALL = '#/benchmarks/tight-desktop?programs=3&rounds=1';

const finished = (page) => expect(page.getByText(/Finished \d+ runs/)).toBeVisible();
const chart = (page) => page.getByRole('slider', { name: 'Major faults', exact: true });

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path(), 'utf8');
}

test('the lab loads only when a benchmark is opened, and the run can be cancelled', async ({
  page,
}) => {
  const scripts = [];
  page.on('request', (request) => scripts.push(request.url()));
  await page.goto('#/');
  await expect(page.getByRole('link', { name: /The file server/ }).last()).toBeVisible();
  expect(scripts.filter((url) => url.includes('/LabPage-'))).toEqual([]);
  await page.goto('#/benchmarks/file-server?size=published');
  const faults = page.getByRole('slider', { name: 'Major faults during the reads' });
  await expect(faults).not.toHaveAttribute('aria-valuemax', '0');
  expect(scripts.filter((url) => url.includes('/LabPage-'))).not.toEqual([]);
  await unfold(page);
  await expect(page.getByText('smaller than the published size')).toHaveCount(0);
  await button(page, 'Cancel').click();
  await expect(page.getByRole('alert')).toContainText('cancelled');
  await expect.poll(() => page.workers().length).toBe(0);
  await button(page, 'Run again').click();
  await expect(page.getByRole('progressbar')).toBeVisible();
});

test('a changed parameter reaches the run, the address, the files and the playground', async ({
  page,
}) => {
  await page.goto(SMALL);
  await finished(page);
  await unfold(page);
  await expect(page.getByText('smaller than the published size')).toBeVisible();
  await expect(chart(page)).toHaveAttribute('aria-valuemax', '4');
  await page.getByLabel('Programs', { exact: true }).fill('5');
  await page.keyboard.press('Enter');
  await expect(chart(page)).toHaveAttribute('aria-valuemax', '6');
  expect(page.url()).toContain('?programs=5&rounds=1');
  expect(JSON.parse(await saved(page, 'Download as JSON')).parameters.programs).toBe(5);
  expect(await saved(page, 'Download as CSV')).toContain(
    'outcome,Major faults,on,published,published,,201343,',
  );
  const svg = await saved(page, 'Download as SVG: Time taken');
  expect(svg).toMatch(/<circle[^>]* cx=.*Protection on \(published\).*programs=5/s);
  expect(svg).not.toContain('var(');
  await page.getByRole('link', { name: 'Open in the playground: Protection off' }).click();
  await expect(
    page.getByRole('region', { name: 'Your scenario' }).getByRole('textbox'),
  ).toContainText(/set exec_protect off.*param programs 5/s);
});

test('the first screen has the question, the answer, the verdict and the published figure', async ({
  page,
}) => {
  for (const [width, height] of [
    [1440, 900],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await page.goto('#/benchmarks/thousand-children');
    for (const words of [
      /How many processes must/,
      /searches 1,001 with .* and 2 with/,
      'Agrees with the source',
      'The source: 2',
    ])
      await expect(page.getByText(words)).toBeInViewport({ ratio: 1 });
  }
  await expect(page.getByRole('spinbutton')).toHaveCount(0);
  await page.getByRole('link', { name: /^See why, in the lesson/ }).click();
  await expect(page).toHaveURL(/lessons\/thousand-children/);
});

test('coming back from a sweep’s moment keeps the chart and the point', async ({ page }) => {
  await page.goto('#/benchmarks/search-steps');
  await finished(page);
  await unfold(page);
  const again = page.getByRole('slider', { name: 'The same request again' });
  await again.focus();
  await page.keyboard.press('End');
  for (const back of [
    () => page.goBack(),
    () => page.getByRole('link', { name: 'Back to the charts' }).click(),
  ]) {
    await page.getByRole('link', { name: 'Step into this moment: Gap tree' }).click();
    await expect(page.locator('.script [aria-current]')).toHaveText('p: mmap second 2p r');
    await back();
    await expect(again).toBeInViewport();
    await expect(again).toHaveAttribute('aria-valuetext', /Linear search, 1 at vmas 10,000/);
  }
});

test('the keyboard picks a point and steps into its work, and its link works alone', async ({
  page,
}) => {
  await page.goto(SMALL);
  await finished(page);
  await chart(page).focus();
  for (const key of ['End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(chart(page)).toHaveAttribute(
    'aria-valuetext',
    /Protection off, [\d.]+ % at step 2\./,
  );
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await expect(page).toHaveURL(/moment=off:2:major_faults$/);
  await page.reload();
  await expect(sentence(page)).toContainText('app1 tries to run code in code[0]');
  await page.goto(`${SMALL}&moment=on:4`);
  await expect(button(page, 'Next step')).toBeEnabled();
  await page.goto(`${SMALL}&moment=on:9`);
  await expect(page.getByRole('alert')).toContainText('only 4 moments');
  await page.goto('#/benchmarks/tight-desktop?programs=0');
  await expect(page.getByRole('alert')).toContainText('from 1 to 80');
});

test('it runs where workers are blocked, and suits everyone on a phone and in the dark', async ({
  page,
}) => {
  await page.addInitScript(() => {
    window.Worker = undefined;
  });
  await page.goto(SMALL);
  await finished(page);
  await chart(page).click();
  await unfold(page);
  for (const [colorScheme, width] of [
    ['light', 1440],
    ['dark', 390],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    // The long vmstat table is drawn just as the first is, and would only take time.
    expect(await violations(page, '.lab-table + .lab-table')).toEqual([]);
  }
});

test('a profile shows clear_page falling, in tables that fit a phone', async ({ page }) => {
  await page.goto('#/benchmarks/ebizzy?chunk=32');
  await finished(page);
  await unfold(page);
  const [plain, nozero] = ['Without the flag', 'With MAP_NOZERO'].map((design) =>
    page
      .getByRole('table', { name: `Where the time goes: ${design}` })
      .getByRole('row')
      .filter({ has: page.getByRole('mark') }),
  );
  await expect(plain).toHaveAccessibleName(/^1 clear_page [\d.]+ ms [\d.]+%$/);
  await expect(nozero).toHaveAccessibleName(/^([5-9]|1\d) clear_page /);
  const bar = async (row) => (await row.locator('.meter').boundingBox()).width;
  expect(await bar(plain)).toBeGreaterThan(20 * (await bar(nozero)));
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(await violations(page, '.lab-table', '.choice')).toEqual([]);
});
