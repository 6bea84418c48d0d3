// Anyone's experiment: a chart in the playground, a benchmark of one's own, and one in a course page.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { withScenario } from '../../lib/benchmark/index.ts';
import { packLink } from '../../lib/link/index.ts';
import { BENCHMARK, FINDING, SCENARIO } from '../support/benchmark.ts';
import { test } from './host.ts';
import { button, drop, open, sentence, violations } from './support.ts';

const OWN = BENCHMARK + FINDING;
const answer = (scope) => scope.locator('.answer');

async function stepIntoAndBack(scope, role) {
  await scope.getByRole('slider').first().press('End');
  await scope
    .getByRole(role, { name: /^Step into this moment/ })
    .first()
    .click();
  await expect(sentence(scope)).toContainText(/tries to|calls mmap/);
  await scope.getByRole(role, { name: 'Back to the charts' }).click();
  await expect(scope.getByRole('slider').first()).not.toHaveAttribute('aria-valuenow', '0');
}

test('the playground charts a counter over time, then over a parameter for two designs', async ({
  page,
}) => {
  await open(
    page,
    `playground?${packLink({ scenario: 'param pages 4\nspawn p\np: mmap h {pages}p rw\np: write h' })}`,
  );
  await button(page, 'Chart a counter').click();
  const chart = page.getByRole('region', { name: 'Chart', exact: true });
  const last = async (words) => {
    await expect(button(chart, 'Download as CSV')).toBeVisible();
    await chart.getByRole('slider').press('End');
    await expect(chart.getByRole('slider')).toHaveAttribute('aria-valuetext', words);
  };
  await last(/^Your scenario, 4 at [\d.]+ µs$/);
  await chart.getByRole('combobox').first().selectOption('nr_page_table_pages');
  await chart.getByRole('combobox').last().selectOption('pages');
  await page.getByLabel('Side by side with').selectOption('arch=i386');
  await expect(chart.getByRole('slider')).toHaveAttribute('aria-valuemax', '5');
  await last('Your scenario, 4 at pages 16. With arch=i386, 2 at pages 16');
  expect(await violations(page, '.bench')).toEqual([]);
  await chart.getByRole('textbox').fill('0 1');
  await button(chart, 'Run').click();
  await expect(chart.getByRole('alert')).toContainText(/Line 4.*with (arch=i386 )?pages=0/s);
  await chart.getByRole('textbox').fill('1 x');
  await button(chart, 'Run').click();
  await expect(chart.getByRole('alert')).toContainText('not "x"');
});

test('a dropped benchmark needs its scenario, then survives a reload and has moments', async ({
  page,
}) => {
  await page.goto('#/');
  await drop(page, { 'tiny.yaml': OWN });
  await expect(page.getByRole('alert')).toContainText(
    'tiny.yaml runs tiny.scn, so give those two files together',
  );
  await drop(page, {
    'tiny.scn': SCENARIO,
    'tiny.yaml': OWN.replace('chart: curve', 'chart: curv'),
  });
  await expect(page.getByRole('alert')).toContainText(/Line 41.*"curv"/is);
  await drop(page, { 'tiny.scn': SCENARIO, 'tiny.yaml': OWN });
  await expect(page.getByText('from the file tiny.yaml, and not from mmscope')).toBeVisible();
  await page.getByLabel('Published size').check();
  await page.reload();
  await expect(answer(page)).toHaveText('30 faults become 30: no fewer.');
  await stepIntoAndBack(page, 'link');
});

test('the element and the iframe carry a benchmark, ours or a file, and leave the address alone', async ({
  page,
  host,
}) => {
  host.put('lab/tiny.yaml', OWN);
  host.put('lab/tiny.scn', SCENARIO);
  await host.show(`<mm-scope benchmark="search-steps?vmas=50"></mm-scope><mm-scope src="lab/tiny.yaml"></mm-scope>
    <mm-scope>
${withScenario(OWN, SCENARIO).replace(/^/gm, '    ')}</mm-scope>
    <iframe title="Frame" width="900" height="700" src="site/embed.html#/benchmarks/search-steps?vmas=70"></iframe>`);
  const [ours, ...own] = await page.locator('mm-scope').all();
  await ours.evaluate((it) => it.start());
  await expect(answer(ours)).toContainText('needs 51 tries');
  await stepIntoAndBack(ours, 'button');
  for (const it of own) {
    await it.scrollIntoViewIfNeeded();
    await expect(answer(it)).toHaveText('20 faults become 20: no fewer.');
  }
  await page.locator('iframe').scrollIntoViewIfNeeded();
  await expect(answer(page.frameLocator('iframe'))).toContainText('needs 71 tries');
  expect(page.url()).toBe(host.url('page.html'));
});

test('an exported benchmark works offline, ours or a file', async ({ page, context }, info) => {
  const outputPath = (name) => info.outputPath(name);
  writeFileSync(outputPath('tiny.yaml'), OWN);
  writeFileSync(outputPath('tiny.scn'), SCENARIO);
  await context.setOffline(true);
  for (const [name, options, words] of [
    ['ours.html', ['thousand-children', '--benchmark', '--set', 'children=9'], 'searches 10 with'],
    ['own.html', [outputPath('tiny.yaml'), '--size', 'published'], '30 faults become 30'],
  ]) {
    execFileSync('node', ['dist/cli.js', 'export', ...options, '-o', outputPath(name)]);
    await page.goto(pathToFileURL(outputPath(name)).href);
    await expect(answer(page)).toContainText(words);
  }
  await stepIntoAndBack(page, 'button');
});
