// Pages say what they do not understand, and downloads match the screen.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { packLink } from '../../lib/link/index.ts';
import { LESSON } from '../support/cli.ts';
import { SCENARIO, test } from './host.ts';
import { button, open, sentence, stepOn, violations } from './support.ts';

const alert = (scope) => scope.getByRole('alert');
const choose = (page, path) => page.locator('input[type=file]').setInputFiles(path);

async function downloadBy(page, name) {
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    button(page, name).first().click(),
  ]);
  return { name: saved.suggestedFilename(), text: readFileSync(await saved.path(), 'utf8') };
}

test('a misspelt key or event gets a notice, and a tracker none', async ({ page, host }) => {
  await page.goto('#/exercises?sed=week3');
  await expect(alert(page)).toContainText('did you mean "seed"?');
  await page.goto('#/benchmarks/thousand-children?utm_source=mail');
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(alert(page)).toHaveCount(0);
  await host.show(
    '<mm-scope lesson="fork-and-cow" at="6:page_falt" veiws="memory" id="a"></mm-scope>',
  );
  await expect(alert(page)).toContainText(/"views"\?.*"page_fault"\?$/);
  await expect(sentence(page)).not.toBeEmpty();
});

test('side by side, a mistake names its machine; and Share says that there is one', async ({
  page,
}) => {
  await page.goto(`#/playground?${packLink({ scenario: SCENARIO, compare: 'arch=arm7' })}`);
  await expect(alert(page)).toContainText(/^On the right machine, .*"arm7"/);
  await open(page, `playground?${packLink({ scenario: `${SCENARIO}child: exit\nchild: exit` })}`);
  await button(page, 'Share').click();
  await expect(alert(page.getByRole('dialog'))).toContainText(/has a mistake.*Line 7/);
});

test("one's own lesson can be mended and chosen again, and is saved by its title", async ({
  page,
}, info) => {
  const path = info.outputPath('mine.md');
  writeFileSync(path, LESSON.replace('Ours', 'Week 1: forks'));
  await page.goto('#/open');
  await choose(page, path);
  await expect(alert(page)).toContainText('put the title in quotes');
  const table = 'An introduction.\n\n| Call | Copies |\n|---|--:|\n| fork | nothing |';
  writeFileSync(path, LESSON.replace('Ours', '"Week 1: forks"').replace('An introduction.', table));
  await choose(page, path);
  await expect(page.getByRole('cell', { name: 'nothing' })).toBeVisible();
  await button(page, 'Share').click();
  const { name, text } = await downloadBy(page, 'Download as one HTML file');
  expect([name, text]).toEqual([
    'Week-1-forks.html',
    expect.stringContaining('<title>Week 1: forks<'),
  ]);
});

test('the Embed dialog keeps the step shown, its buttons in sight, and hears Escape', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await open(page, 'lessons/fork-and-cow?at=6:page_fault');
  await button(page, 'Embed').click();
  const preview = page.frameLocator('[title=Preview]');
  await expect(sentence(preview)).toContainText('page fault');
  await expect(button(preview, 'Next step')).toBeInViewport({ ratio: 0.99 });
  await button(preview, 'Previous step').press('Enter');
  await expect(sentence(preview)).not.toContainText('raises');
  await button(page, 'The first').click();
  await expect(page.getByLabel('Snippet')).toHaveValue(/from="6:\w+" at="6:page_fault"/);
  await expect(sentence(preview)).toContainText('page fault');
  await button(preview, 'Next step').press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test("a stacked chart's file has the screen's shades, and says when it is partial", async ({
  page,
}) => {
  await page.goto('#/benchmarks/aim7');
  await page.getByText('More charts').click();
  const chart = page
    .locator('.lab-chart')
    .filter({ has: page.locator('g[aria-label=area]') })
    .first();
  await expect(chart.locator('g[aria-label=area] path').first()).toBeAttached();
  await button(page, 'Cancel').click();
  await expect(page.getByText('These results are partial')).toBeVisible();
  const shades = await chart
    .locator('g[aria-label=area] path')
    .evaluateAll((paths) => paths.map((it) => getComputedStyle(it).fillOpacity));
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    button(chart, /Download as SVG/).click(),
  ]);
  const text = readFileSync(await saved.path(), 'utf8');
  expect(new Set(shades).size).toBeGreaterThan(2);
  for (const shade of shades) expect(text).toContain(`fill-opacity="${shade}"`);
  expect(text).toContain('(partial: the run had not finished)');
});

test('the trace page asks with a control, takes any number of frames, and rereads a file', async ({
  page,
}, info) => {
  const path = info.outputPath('blocks.csv');
  const blocks = readFileSync('tests/cases/traces/blocks.csv', 'utf8');
  writeFileSync(path, blocks);
  await page.goto('#/traces');
  await choose(page, path);
  await expect(alert(page)).toContainText('choose with “Column”');
  expect(await violations(page)).toEqual([]);
  await page.locator('[aria-invalid=true]').fill('lbn');
  await expect(sentence(page).first()).toContainText('9001, 9002, 9001, 7005. 4 references');
  await page.getByLabel('Frames', { exact: true }).fill('50');
  await expect(
    page.getByRole('table', { name: 'Misses with 50 frames' }).getByRole('cell'),
  ).toHaveText(Array(6).fill('3'));
  writeFileSync(path, `${blocks}1,103,2a,512,1\n`);
  await choose(page, path);
  await expect(sentence(page).first()).toContainText('5 references');
});

test('Back keeps the typed string and the choices', async ({ page }) => {
  await page.goto('#/traces');
  await page.getByLabel('Paste or type one').fill('A B C A');
  await button(page, 'Replay this').click();
  await page.getByLabel('Frames', { exact: true }).fill('2');
  await page.getByRole('combobox', { name: 'Policy' }).selectOption('opt');
  await page.getByRole('link', { name: 'Step through' }).click();
  await expect(page.locator('.cm-content')).toContainText('replay opt 2');
  await stepOn(page);
  await page.goBack();
  await expect(page.getByLabel('Paste or type one')).toHaveValue('A B C A');
  await expect(page.getByRole('combobox', { name: 'Policy' })).toHaveValue('opt');
  await expect(page.getByLabel('Frames', { exact: true })).toHaveValue('2');
});
