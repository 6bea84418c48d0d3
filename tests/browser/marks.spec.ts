// From setting homework, through a class's files, to the gradebook.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { csvParseRows } from 'd3-dsv';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { Catalogue, parseHomework, partsOf, slotsOf, toSaved } from '../../lib/exercise/index.ts';
import { LESSONS } from '../support/course.ts';
import { button, drop, test, violations } from './support.ts';

const OWN = 'docs/questions/pte-address.yaml';
const catalogue = new Catalogue({ [OWN]: readFileSync(OWN, 'utf8') }, (id) => LESSONS[id]);
const nameOf = (student) => `Given${student} Family${student}`;

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path());
}

async function keyFor(homework, student) {
  const questions = [];
  for (const slot of slotsOf(homework))
    questions.push(await catalogue.make(`week3-s${student}`, slot));
  return questions;
}

async function setHomework(page) {
  await page.goto('#/exercises?kinds=replacement');
  await button(page, 'Set homework').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('TLB hit or miss?').check();
  await dialog.getByLabel("Add a lesson's challenge").selectOption('paging-by-hand');
  await dialog.getByLabel('Add your own questions').setInputFiles(OWN);
  await expect(dialog.getByLabel('Where is the PTE?')).toBeChecked();
  await dialog.getByLabel('Seed').fill('week3');
  await dialog.getByRole('spinbutton', { name: 'Questions' }).fill('4');
  await dialog.getByLabel('Different questions for each student').check();
  return dialog;
}

/** The first student works in the page, and gets the last cell of the table wrong. */
async function doHomework(page, link, key) {
  await page.goto(link);
  await page.getByLabel('Your student id').fill(' S1 ');
  await button(page, 'Start').click();
  for (const question of key) {
    if (question.challenge) {
      await page.getByLabel('Your lines').fill(JSON.parse(question.answer)[0]);
    } else {
      await expect(page.getByRole('heading', { name: question.title })).toBeVisible();
      await expect(page.locator('.exercise-picture .stage .node').first()).toBeVisible();
      const parts = partsOf(
        question.kind === 'replacement' ? question.answer.replace(/.$/, '0') : question.answer,
      );
      for (const [at, part] of parts.entries())
        await page.locator('.answer-grid input').nth(at).fill(part);
      if (question.kind === 'replacement') await page.reload(); // what is typed must outlast it
      await button(page, 'Check').click();
      await expect(page.locator('.answer-grid .wrong')).toHaveCount(
        Number(question.kind === 'replacement'),
      );
    }
    if (question !== key.at(-1)) await button(page, 'Next question').click();
  }
  await expect(page.locator('.exercise-score')).toContainText('3 of 4 right');
  await page.getByLabel('Your name').fill(nameOf(1));
  return downloaded(page, 'Download answers');
}

test('homework is set, done by 30 students, and marked into a CSV', async ({ page }) => {
  test.slow();
  const requests = [];
  page.context().on('request', (it) => requests.push(it.method()));
  const dialog = await setHomework(page);
  expect(await violations(page)).toEqual([]);
  const link = await dialog.getByRole('textbox', { name: 'Link' }).inputValue();
  const homework = parseHomework(Object.fromEntries(new URLSearchParams(link.split('?')[1])));
  expect(homework).toMatchObject({ seed: 'week3-{id}', count: 4 });

  // Student n gets the first n % 5 questions right. Student 31 hands in nothing.
  const files = { 1: await doHomework(page, link, await keyFor(homework, 1)) };
  for (let student = 2; student <= 30; student++) {
    const right = (await keyFor(homework, student)).slice(0, student % 5);
    const answers = Object.fromEntries(right.map(({ id, answer }) => [id, answer]));
    files[student] = strToU8(
      JSON.stringify(toSaved({ ...homework, seed: `week3-s${student}` }, nameOf(student), answers)),
    );
  }
  files[28] = strToU8(strFromU8(files[4]).replace(nameOf(4), nameOf(28)));
  files[29] = strToU8(strFromU8(files[29]).replace('week3', 'week2'));
  const folder = (student) => `${nameOf(student)}_${700 + Number(student)}_assignsubmission_file`;
  const entries = Object.entries(files).map(([student, bytes]) => [
    `${folder(student)}/answers.json`,
    bytes,
  ]);
  const zip = zipSync({
    ...Object.fromEntries(entries),
    [`${folder(3)}/answers (1).json`]: files[3],
  });
  const students = Array.from({ length: 31 }, (_, at) => at + 1);

  await page.goto('#/marks');
  await page.getByLabel('The link that you gave').fill(link);
  await page
    .getByLabel('Add files or a zip')
    .setInputFiles({ name: 'class.zip', mimeType: 'application/zip', buffer: Buffer.from(zip) });
  await drop(page, {
    'class.csv': `First name,Last name,ID number\n${students.map((it) => `Given${it},Family${it},s${it}`).join('\n')}`,
  });
  await expect(page.getByRole('status')).toHaveText(
    '28 of 31 students have a mark. 1 waits for your choice.',
    { timeout: 30_000 },
  );
  const group = (name) => page.getByRole('region', { name, exact: true });
  await expect(group("Another student's work")).toContainText(
    'from Given28 Family28 (s28), but it answers the questions of Given4',
  );
  await expect(group('Duplicates').getByRole('listitem')).toHaveCount(2);
  await expect(group('Files of another homework')).toContainText(
    'From Given29 Family29 (s29). Its seed is "week2-s29"',
  );
  await expect(group('Handed in nothing').getByRole('listitem')).toHaveText([
    'Given31 Family31 (s31)',
  ]);
  await expect(page.locator('.rates tbody strong')).toHaveText(['79%', '57%', '39%', '21%']);
  expect(await violations(page)).toEqual([]);

  await page.getByLabel('Points for full marks').fill('10');
  const points = (student) => String(2.5 * (student === 1 ? 3 : student % 5));
  expect(csvParseRows(String(await downloaded(page, 'CSV for Moodle')))).toEqual([
    ['ID number', 'Name', 'week3'],
    ...students
      .filter((it) => ![28, 29, 31].includes(it))
      .map((it) => [`s${it}`, nameOf(it), points(it)]),
  ]);
  await group("Another student's work").getByRole('combobox').selectOption('s28');
  await expect(page.getByRole('status')).toHaveText('29 of 31 students have a mark.');
  expect(new Set(requests)).toEqual(new Set(['GET']));
});

test('the page exports a bank whose pictures a browser draws', async ({ page }) => {
  await page.goto('#/exercises?kinds=tlb');
  await button(page, 'Set homework').click();
  await page.getByText('Or let Moodle or Canvas').click();
  await page.getByLabel('Variants of each kind').fill('3');
  expect(String(await downloaded(page, 'Moodle XML')).match(/type="cloze"/g)).toHaveLength(3);
  const pictures = Object.entries(unzipSync(await downloaded(page, 'QTI 1.2, for Canvas'))).filter(
    ([path]) => path.endsWith('.svg'),
  );
  expect(pictures).toHaveLength(3);
  await page.setContent(strFromU8(pictures[0][1]));
  await expect(page.locator('.solid .body, .pale .body').first()).not.toHaveCSS(
    'fill',
    'rgb(0, 0, 0)',
  );
  await expect(page.getByText('Page table')).toBeVisible();
});
