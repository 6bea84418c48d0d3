// A student's work is theirs alone, and is never lost.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { answer, field, KEY, openBook, score, stateWith } from './homework.ts';
import { test } from './host.ts';
import { button, open, openAfresh, sentence, stepOn, violations } from './support.ts';

const HOMEWORK = '#/exercises?seed=week3&kinds=visits,translate';
const ADA = { 'visits-1': KEY['visits-1'] };
const BO = { 'translate-1': '0x1' };

const name = (scope) => scope.getByLabel('Your name');
const question = (scope) => scope.getByRole('alertdialog');

async function workAsAda(scope) {
  await name(scope).fill('Ada');
  await answer(scope, KEY['visits-1']);
  await expect(score(scope)).toContainText('1 of 2 right');
}

async function handIn(page, label = 'Download answers') {
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  const { name: student, answers } = JSON.parse(readFileSync(await saved.path(), 'utf8'));
  return [student, answers];
}

const loadFile = (page, student, answers) =>
  page.locator('[type=file]').setInputFiles({
    name: 'mine.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify({ ...stateWith(answers), name: student })),
  });

test("another student's file is asked about, and never merged", async ({ page }) => {
  await page.goto(HOMEWORK);
  await workAsAda(page);
  await page.reload();
  await expect(page.locator('.whose')).toContainText('the work of Ada');
  await loadFile(page, 'Bo', BO);
  await expect(question(page)).toContainText('this page shows that of Ada');
  expect(await violations(page)).toEqual([]);
  await button(page, 'Open the work of Bo').click();
  await expect(score(page)).toContainText('0 of 2 right, 1 to go');
  expect(await handIn(page)).toEqual(['Bo', BO]);
  await page.getByLabel('Other work in this browser').selectOption({ label: 'Ada: 1 answer' });
  await expect(score(page)).toContainText('1 of 2 right');
  expect(await handIn(page)).toEqual(['Ada', ADA]);
});

test("typing over a name does not take that student's answers", async ({ page }) => {
  await page.goto(HOMEWORK);
  await workAsAda(page);
  await name(page).fill('Bo');
  await button(page, 'Download answers').click();
  await button(page, 'Start afresh as Bo').click();
  await expect(score(page)).toContainText('2 to go');
  expect(await handIn(page)).toEqual(['Bo', {}]);
  await name(page).fill('ada');
  await name(page).press('Enter');
  await expect(score(page)).toContainText('1 of 2 right');
  await name(page).fill('Ada King');
  await name(page).press('Enter');
  await button(page, /correct the name/).click();
  expect(await handIn(page)).toEqual(['Ada King', ADA]);
});

test('two tabs stay in step', async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page, other].map((tab) => tab.goto(HOMEWORK)));
  await button(other, 'Question 2').click();
  await workAsAda(page);
  await expect(name(other)).toHaveValue('Ada');
  await answer(other, '0x1');
  await expect(score(page)).toContainText('All answered');
  expect(await handIn(page)).toEqual(['Ada', { ...ADA, ...BO }]);
});

test('a download that would be incomplete asks', async ({ page }) => {
  await page.goto(HOMEWORK);
  await field(page).fill('3');
  await button(page, 'Question 2').click();
  await button(page, 'Download answers').click();
  await expect(question(page)).toContainText(
    /not given your name.*question 1 and did not press Check/,
  );
  await button(page, 'Go to question 1').click();
  await expect(field(page)).toHaveValue('3');
  await button(page, 'Download answers').click();
  expect(await handIn(page, 'Download anyway')).toEqual(['', {}]);
});

for (const where of ['app', 'element']) {
  test(`with storage full, answers in the ${where} survive a reload`, async ({ page, host }) => {
    await page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('full', 'QuotaExceededError');
      };
    });
    if (where === 'app') await page.goto(HOMEWORK);
    else await host.show('<mm-scope exercises="visits translate" seed="week3"></mm-scope>');
    await workAsAda(page);
    await page.reload();
    await expect(page.getByRole('alert')).toContainText('press Download answers');
    expect(await handIn(page)).toEqual(['Ada', ADA]);
  });
}

test('an element reports nothing that it found in the browser until that is claimed', async ({
  page,
  host,
}) => {
  await host.show(`<script>told = []; addEventListener('mmscope-score', ({ detail }) => told.push(detail.state.answers))</script>
    <mm-scope exercises="visits translate" seed="week3"></mm-scope>`);
  const told = () => page.evaluate('told');
  await workAsAda(page);
  await page.reload();
  await expect(score(page)).toContainText('1 of 2 right');
  await answer(page, '0x1');
  await button(page, /start afresh with this answer/).click();
  await expect.poll(told).toEqual([{}, BO]);
  await page.reload();
  await button(page, 'It is mine').click();
  await expect.poll(told).toEqual([{}, BO]);
});

for (const state of [null, { ...stateWith(BO), name: 'Bo' }]) {
  test(`a textbook's ${state ? 'state' : 'lack of one'} replaces the browser's`, async ({
    page,
    host,
  }) => {
    const sandbox = 'allow-scripts allow-same-origin';
    await workAsAda((await openBook(page, host, sandbox)).frame);
    await page.goto('about:blank');
    const { frame, heard, respond, reports } = await openBook(page, host, sandbox);
    await respond(state);
    await expect(score(frame)).toContainText('0 of 2 right');
    await answer(frame, '99');
    const answers = { ...state?.answers, 'visits-1': '99' };
    await expect
      .poll(async () => (await reports()).map((it) => it.state.answers))
      .toEqual([answers]);
    expect((await heard('mmscope:score')).map(({ right }) => right)).not.toContain(1);
    await expect(frame.getByLabel('Other work in this browser')).toContainText('Ada: 1 answer');
  });
}

test('a prediction is kept, and cannot change once it is judged', async ({ page }) => {
  await open(page, 'lessons/fork-and-cow');
  await button(page, /The parent writes the same page/).click();
  await button(page, 'Nothing: no fault').click();
  await page.reload();
  await expect(button(page, 'Nothing: no fault')).toHaveAttribute('aria-pressed', 'true');
  while (!(await page.locator('.verdict strong').first().isVisible())) await stepOn(page);
  for (const move of ['Previous step', 'Next step']) {
    await button(page, /A fault, but no copy/).click({ force: true });
    await button(page, move).click();
  }
  await expect(page.locator('.verdict strong').first()).toHaveText('Not what you expected.');
  await page.keyboard.press('Home');
  await button(page, 'Start afresh').click();
  await button(page, /The parent writes the same page/).click();
  await expect(page.locator('.options [aria-pressed=true]')).toHaveCount(0);
});

test('End alone does not finish a lesson', async ({ page }) => {
  const finished = () => page.evaluate(() => localStorage.getItem('mmscope.finished.1'));
  await openAfresh(page, 'lessons/tlb');
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowRight');
  await expect(page.getByText(/parts that you skipped/)).toBeVisible();
  expect(await finished()).toBeNull();
  for (const part of await page.getByRole('button', { name: /^Part \d/ }).all()) await part.click();
  await page.keyboard.press('End');
  await expect.poll(finished).toBe('["tlb"]');
});

test('two playgrounds in turn keep one scenario each, and drop none', async ({ page, context }) => {
  const earlier = Array.from({ length: 25 }, (_, index) => `spawn p${index}`);
  const stored = () =>
    page.evaluate(() => [
      localStorage['mmscope.playground'],
      ...JSON.parse(localStorage['mmscope.playground.earlier.1']),
    ]);
  await page.goto('#/glossary');
  await page.evaluate(
    (list) => localStorage.setItem('mmscope.playground.earlier.1', JSON.stringify(list)),
    earlier,
  );
  const tabs = [page, await context.newPage()];
  for (const [index, tab] of tabs.entries()) {
    await open(tab, 'playground');
    await tab.locator('.cm-content').fill(`spawn tab${index}`);
  }
  for (let turn = 0; turn < 6; turn++) {
    await tabs[turn % 2].locator('.cm-content').press('End');
    await tabs[turn % 2].keyboard.type('x');
    await expect
      .poll(async () => (await stored())[0])
      .toBe(`spawn tab${turn % 2}${'x'.repeat(1 + (turn >> 1))}`);
  }
  expect(await stored()).toEqual(['spawn tab1xxx', 'spawn tab0xxx', ...earlier]);
  await button(tabs[1], 'Delete').click();
  await button(tabs[1], 'Delete it').click();
  await expect(sentence(tabs[1])).not.toBeEmpty();
  await expect.poll(stored).not.toContain('spawn tab1xxx');
});

test('a draft from before overcommit was checked still gets its huge mapping, and a new one does not', async ({
  page,
}) => {
  const huge = 'spawn p\np: mmap h 1024G rw';
  await page.goto('#/');
  await page.evaluate((text) => localStorage.setItem('mmscope.playground', text), huge);
  await page.goto('#/playground');
  await expect(page.getByRole('textbox')).toContainText('set overcommit always');
  await page.getByRole('textbox').fill(huge);
  await expect.poll(() => page.evaluate(() => localStorage['mmscope.playground'])).toBe(huge);
  await page.goto('#/');
  await page.reload();
  await page.goto('#/playground');
  await expect(page.getByRole('textbox')).toContainText('1024G');
  await expect(page.getByRole('textbox')).not.toContainText('overcommit');
});
