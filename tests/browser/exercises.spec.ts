import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { answer, field, KEY, openBook, score, stateWith } from './homework.ts';
import { test } from './host.ts';
import { button, sentence, violations } from './support.ts';

test('each kind replays a wrong answer, on a phone in the dark', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('#/exercises?seed=week3');
  const cases = [
    ['translate', '1', 'tries to read'],
    ['faults', '99', 'tries to'],
    ['copy', 'ann bob cat', /tries to|calls exit/],
    ['visits', '99', 'PTEs map it'],
    ['mmap', '1', 'mmap'],
    ['evict', 'photo 0', /pread|told to free/],
  ];
  for (const [index, [kind, wrong, words]] of cases.entries()) {
    await button(page, `Question ${index + 1}`).click();
    await expect(page.getByRole('heading', { level: 2 })).toContainText(`${index + 1} of 6`);
    await answer(page, wrong);
    await expect(page.getByText(`The answer is ${KEY[`${kind}-1`]}.`)).toBeVisible();
    await expect(sentence(page)).toContainText(words);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
  await expect(score(page)).toHaveText('0 of 6 right. All answered.');
  expect(await violations(page)).toEqual([]);
});

test('homework is done by keyboard, kept, handed in and marked', async ({ page }, info) => {
  await page.goto('#/exercises?seed=week3&kinds=translate,mmap,visits');
  await answer(page, '<b>no idea');
  await expect(page.getByRole('alert')).toContainText('does not count');
  await expect(score(page)).toContainText('3 to go');
  await answer(page, ` ${KEY['translate-1'].slice(2).toUpperCase()} `);
  await expect(score(page)).toContainText('1 of 3 right');
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('heading', { name: /mmap land/ })).toBeFocused();
  await expect(page.locator('.stage')).toBeVisible();
  expect(await violations(page)).toEqual([]);

  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await answer(page, '0');
  await button(page, 'Pause').focus();
  await page.keyboard.press('Shift+ArrowRight');
  await expect(sentence(page)).toContainText(`mmap returns ${KEY['mmap-1']}`);
  await expect(field(page)).not.toBeEditable();
  await page.getByLabel('Your name').fill('<i>Ada');

  await page.reload();
  await expect(page.getByRole('heading', { level: 2 })).toContainText('3 of 3');
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download answers').click(),
  ]);
  const path = info.outputPath(saved.suggestedFilename());
  await saved.saveAs(path);
  expect(String(execFileSync('node', ['dist/cli.js', 'mark', path]))).toMatch(
    /week3-i-Ada-answers.json +<i>Ada +week3 +1 of 3 +2/,
  );

  await page.evaluate(() =>
    localStorage.setItem('mmscope.homework.week3', '{"format":1,"answers":7'),
  );
  await page.reload();
  await expect(score(page)).toContainText('0 of 3 right');
  await page.locator('[type=file]').setInputFiles('LICENSE');
  await expect(page.getByText('not a file of answers')).toBeVisible();
  await button(page, 'Question 1').click();
  await page.locator('[type=file]').setInputFiles(path);
  await expect(score(page)).toContainText('1 of 3 right, 1 to go');
  await expect(page.getByLabel('Your name')).toHaveValue('<i>Ada');
});

test('practice goes on, and an instructor makes a link from it', async ({ page }) => {
  await page.goto('#/exercises?kinds=visits');
  await answer(page, '99');
  await button(page, 'Next question').click();
  await expect(field(page)).toBeEditable();
  const facts = await page.locator('.exercise-facts').textContent();
  expect(facts).toContain('0 of 1 right');
  await page.reload();
  await expect(page.locator('.exercise-facts')).toHaveText(facts);
  await page.getByLabel('Translate an address').check();
  await page.getByRole('checkbox', { name: /How many VMAs/ }).uncheck();
  await expect(page.getByRole('heading', { level: 2 })).toContainText('Translate');

  await button(page, 'Set homework').click();
  await page.getByLabel('Questions', { exact: true }).fill('0');
  await expect(page.getByRole('alert')).toContainText('from 1 to 100');
  await page.getByLabel('Questions', { exact: true }).fill('3');
  await page.getByLabel('Seed').fill('<b>A&B #1');
  expect(await violations(page)).toEqual([]);
  await page.goto(await page.getByLabel('Link').inputValue());
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Homework <b>A&B #1');
  await expect(score(page)).toContainText('0 of 3 right');
  await page.goto('#/exercises?seed=1&kinds=evcit');
  await expect(page.getByRole('alert')).toContainText('did you mean "evict"?');
});

test('the element tells its page the score, and takes saved answers', async ({ page, host }) => {
  await host.show(`<script>addEventListener('mmscope-score', ({ detail }) => { window.last = detail })</script>
    <mm-scope exercises="visits translate" seed="week3"></mm-scope>`);
  const figure = page.locator('mm-scope');
  await figure.evaluate((it) => it.start());
  await answer(figure, KEY['visits-1']);
  const state = stateWith({ 'visits-1': KEY['visits-1'] });
  await expect
    .poll(() => page.evaluate('window.last'))
    .toEqual({ score: 0.5, right: 1, answered: 1, count: 2, state });
  const load = (given) => figure.evaluate((it, saved) => it.loadAnswers(saved), given);
  await expect(load(stateWith({}, 'week4'))).rejects.toThrow('for the seed "week4"');
  await load(stateWith({ 'translate-1': KEY['translate-1'] }));
  await expect
    .poll(() => page.evaluate('last.state.answers'))
    .toEqual({ 'translate-1': KEY['translate-1'] });
});

test('a textbook that never answers still gets scores, by SPLICE', async ({ page, host }) => {
  const { frame, heard, respond, reports } = await openBook(page, host);
  await field(frame).pressSequentially(`${KEY['visits-1']} VMAs\n`);
  await expect.poll(reports).toEqual([
    {
      subject: 'SPLICE.reportScoreAndState',
      message_id: expect.any(String),
      score: 0.5,
      state: stateWith({ 'visits-1': `${KEY['visits-1']} VMAs` }),
    },
  ]);
  expect((await heard('mmscope:score')).at(-1)).toMatchObject({ right: 1, count: 2 });
  expect((await heard('lti.frameResize')).at(-1).height).toBeGreaterThan(400);
  expect(await heard('mmscope:key')).toEqual([]);

  // Late, it has an answer that the last report replaced.
  await respond(stateWith({ 'translate-1': KEY['translate-1'] }));
  await expect.poll(async () => (await reports()).map((it) => it.score)).toEqual([0.5, 1]);
});

test('only the textbook gives the state, and its score is not believed', async ({ page, host }) => {
  const { frame, respond, reports } = await openBook(page, host);
  const perfect = stateWith({ 'visits-1': KEY['visits-1'], 'translate-1': KEY['translate-1'] });
  await respond(perfect, { from: page.frames()[2] });
  await respond(perfect, { id: 'another' });
  await respond(JSON.stringify({ ...stateWith({ 'translate-1': '0' }), score: 1 }));
  await expect(score(frame)).toContainText('0 of 2 right, 1 to go');
  await answer(frame, KEY['visits-1']);
  await expect.poll(async () => (await reports()).at(-1)?.score).toBe(0.5);
});

for (const [name, state, expected] of [
  ['rubbish', { answers: [[]] }, '0 of 2 right, 2 to go'],
  ['what it was sent', stateWith({ 'translate-1': KEY['translate-1'] }), '1 of 2 right'],
]) {
  test(`opening a textbook that holds ${name} reports nothing`, async ({ page, host }) => {
    const { frame, respond, reports } = await openBook(page, host);
    await respond(state);
    await expect(score(frame)).toContainText(expected);
    await answer(frame, KEY['visits-1']);
    await expect
      .poll(async () => (await reports()).map((it) => 'visits-1' in it.state.answers))
      .toEqual([true]);
  });
}
