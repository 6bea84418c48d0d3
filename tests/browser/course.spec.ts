// An instructor's own lessons, and the course around ours.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { LESSON, serving } from '../support/cli.ts';
import { test } from './host.ts';
import { button, drop, open, openAfresh, sentence, stepOn, stepTo } from './support.ts';

const title = (page) => page.getByRole('heading', { level: 1 });

test('a dropped lesson opens, says where it is from, survives a reload and can be shared', async ({
  page,
}) => {
  await page.goto('#/glossary');
  await drop(page, { 'week 1.md': LESSON });
  await expect(title(page)).toHaveText('Ours');
  await expect(page.getByText('From the file week 1.md; not built into')).toBeVisible();
  await stepTo(page, 'raises a page fault');
  await expect(page.getByText('It takes two faults.')).toBeVisible();
  await page.reload();
  await expect(sentence(page)).toContainText('raises a page fault');
  await expect(page.getByText('From a file or a link')).toBeVisible();
  await button(page, 'Share').click();
  await expect(page.getByRole('textbox', { name: 'Link' })).toHaveValue(/#\/open\?s=2\./);

  await page.goto('#/timeline');
  await drop(page, { 'empty.md': '' });
  await expect(page.getByRole('alert')).toHaveText('Could not open empty.md: it is empty');
  await drop(page, { 'a.scn': 'spawn dropped' });
  await expect(page.getByRole('textbox')).toContainText('spawn dropped');
});

test('a lesson opens by its address, and a hostile one is refused by line', async ({
  page,
  host,
}) => {
  host.put('good.md', Buffer.from(`\uFEFF${LESSON.replaceAll('\n', '\r\n')}`, 'utf16le'));
  await page.goto(host.url('site/index.html#/open'));
  await page.getByRole('textbox', { name: 'address' }).fill('../good.md');
  await page.keyboard.press('Enter');
  await expect(title(page)).toHaveText('Ours');
  await expect(page.getByText(/^From 127\.0\.0\.1:\d+\/.*good\.md;/)).toBeVisible();

  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  for (const [line, what] of [
    ['<img src="beacon.png" onerror="throw 1">', 'cannot have html'],
    [`![x](${host.url('beacon.png')})`, 'cannot have image'],
    ['[x](javascript:throw)', 'a link must start with'],
  ]) {
    await page.goto(host.url('site/index.html#/open'));
    const buffer = Buffer.from(`${LESSON}\n${line}`);
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'bad.md', mimeType: 'text/markdown', buffer });
    await expect(page.getByRole('alert')).toContainText('Line 17, column 1: ');
    await expect(page.getByRole('alert')).toContainText(what);
  }
  expect(asked.filter((url) => url.includes('beacon'))).toEqual([]);
});

test('a served lesson reloads as it is saved, and keeps its place through a mistake', async ({
  page,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'mmscope-'));
  const save = (text, name = 'première leçon.md') => writeFileSync(join(folder, name), text);
  save(LESSON);
  const { url, stop } = await serving(folder);
  try {
    await page.goto(url);
    await page.getByRole('link', { name: /Ours/ }).click();
    await stepTo(page, 'tries to write 7');
    await expect(page.getByText('From the folder mmscope-')).toBeVisible();
    save(LESSON.replace('heap 7', 'heap 8'));
    await expect(sentence(page)).toContainText('tries to write 8');
    save(LESSON.replace('It takes', '<b>It</b> takes'));
    await expect(page.getByRole('alert')).toContainText('Line 9, column 1');
    save(LESSON.replace('heap 7', 'heap 9'));
    await expect(sentence(page)).toContainText('tries to write 9');
    save(LESSON.replace('title: Ours', 'title: Second\norder: 2'), 'second.md');
    await button(page, 'Go to the end').click();
    await expect(page.getByRole('link', { name: 'Next lesson: Second' })).toBeVisible();
    await page.getByRole('link', { name: /Next lesson/ }).click();
    await stepTo(page, 'tries to write');
    await page.getByRole('link', { name: 'mmscope', exact: true }).click();
    await expect(page.getByRole('link', { name: /left off: Second/ })).toBeVisible();
    await page.getByRole('searchbox').fill('second introduction');
    await expect(page.getByRole('list', { name: 'Results' }).getByRole('link').first()).toHaveText(
      'Second',
    );
  } finally {
    stop();
    rmSync(folder, { recursive: true });
  }
});

for (const storage of ['kept', 'blocked']) {
  test(`a finished lesson is ticked, with storage ${storage}`, async ({ page }) => {
    if (storage === 'blocked')
      await page.addInitScript(() =>
        Object.defineProperty(window, 'localStorage', {
          get() {
            throw new Error('blocked');
          },
        }),
      );
    await openAfresh(page, 'lessons/first-page-fault');
    while (!(await button(page, 'Take the challenge').isVisible())) await stepOn(page);
    await page.getByRole('link', { name: /Next lesson/ }).click();
    await expect(page.getByText('You will be able to')).toBeVisible();
    await expect(page.getByRole('link', { name: 'The first page fault' })).toBeVisible();
    await page.getByRole('link', { name: 'Lessons', exact: true }).click();
    if (storage === 'kept') await page.reload();
    await expect(page.getByRole('link', { name: /✓ finished/ })).toContainText([
      'The first page fault',
    ]);
    await expect(
      page.getByRole('link', { name: /left off: Three kinds of page fault/ }),
    ).toBeVisible();
  });
}

test('a lesson ends with a way to practise it', async ({ page }) => {
  await open(page, 'lessons/translating-an-address');
  await button(page, 'Go to the end').click();
  await page.getByRole('link', { name: 'Practise this' }).click();
  await expect(page).toHaveURL(/exercises\?kinds=translate$/);
  await expect(page.getByText(/physical address/).first()).toBeVisible();
});

test('the front page leads to the glossary and to the five sources', async ({ page }) => {
  await page.goto('');
  await page.getByRole('link', { name: /^Glossary/ }).click();
  await expect(page.getByText('Translation lookaside buffer')).toBeVisible();
  await page.goBack();
  await page.getByRole('link', { name: /^Timeline/ }).click();
  await expect(page.getByRole('main').getByRole('listitem')).toContainText([
    'Arcangeli',
    'Libenzi',
    'Wu Fengguang',
    'van Riel',
    'van Riel',
  ]);
  await page.getByRole('link', { name: 'Finding free addresses' }).click();
  await expect(title(page)).toHaveText('Finding free addresses');
});

test("in an embed, a lesson's links to the app are plain text", async ({ page, host }) => {
  const links = 'See [the TLB](#/lessons/tlb) and [a book](https://example.org/).';
  await host.show(`<mm-scope>\n${LESSON.replace('An introduction.', links)}</mm-scope>`);
  await expect(page.getByText('See the TLB and')).toBeVisible();
  await expect(page.getByRole('link')).toHaveText(['a book']);
});
