// The course as a student takes it: predictions, challenges, and the ways around.
import { expect } from '@playwright/test';
import { test } from './host.ts';
import { button, open, openAfresh, sentence, stepOn, stepTo } from './support.ts';

const title = (page) => page.getByRole('heading', { level: 1 });
const link = (page, name) => page.getByRole('link', { name });
const copy = (page) => button(page, /^Frame 16/);
const question = (page) => page.getByRole('region', { name: 'Predict' });
const focused = (page) => page.evaluate(() => document.activeElement.tagName);

test('no move shows an answer before its prediction is made or skipped', async ({ page }) => {
  await openAfresh(page, 'lessons/fork-and-cow?goto=4');
  const slider = page.getByRole('slider');
  const asked = await slider.inputValue();
  await expect(page.locator('.scrubber-marks i')).toHaveCount(0);
  const moves = [
    () => button(page, 'Next step').click(),
    () => button(page, 'Next line').click(),
    () => button(page, 'Next page fault').click(),
    () => button(page, 'Go to the end').click(),
    () => button(page, /^Part 5/).click(),
    () => slider.fill('25'),
    async () => {
      await slider.fill('25');
      await expect(sentence(page)).toContainText('The picture waits here');
      await page.reload();
      await expect(slider).toHaveValue(asked);

      for (let repeat = 0; repeat < 9; repeat++) await page.keyboard.down('ArrowRight');
      await page.keyboard.up('ArrowRight');
    },
  ];
  for (const move of moves) {
    await move();
    await expect(sentence(page)).toContainText('The picture waits here');
    await expect(question(page)).toContainText('Who gets a new frame?');
    await expect(question(page)).not.toContainText('The writer moves');
    await expect(copy(page)).toHaveCount(0);
    await button(page, 'Previous step').click();
    await expect(slider).toHaveValue(asked);
  }
  await slider.fill('25');
  await button(page, 'Next step').click();
  await expect(copy(page)).toBeVisible();
  await expect(slider).toHaveValue('25');
});

test('a link from before a lesson was split opens at the same command', async ({ page }) => {
  await open(page, 'lessons/fork-and-cow?at=10:fork');
  await expect(title(page)).toHaveText('The reverse map');
  await expect(sentence(page)).toContainText('child calls fork');
  await expect(page).toHaveTitle(/^The reverse map/);
});

test('predictions and ticks of format 1 outlive new words and a split', async ({ page }) => {
  await page.addInitScript(() => {
    localStorage['mmscope.finished.1'] ??= '["fork-and-cow"]';
    localStorage['mmscope.lesson.1.Fork and copy-on-write'] ??= JSON.stringify({
      'Fork\nWhen fork returns, whose entries are writable?': {
        answer: "Only the parent's",
        judged: true,
      },
    });
  });
  await openAfresh(page, 'lessons/fork-and-cow?goto=2');
  await expect(button(page, "Only the parent's")).toHaveAttribute('aria-pressed', 'true');
  await page.goto('#/');
  await expect(link(page, /✓ finished/)).toContainText([
    'Fork and copy-on-write',
    'The reverse map',
  ]);
});

test('a challenge refuses cheating, gives hints, and remembers its solution', async ({ page }) => {
  await open(page, 'lessons/fork-and-cow');
  await button(page, 'Go to the end').click();
  await button(page, 'Take the challenge').click();
  const [lines, goals] = [page.getByLabel('Your lines'), page.getByRole('list', { name: 'Goals' })];
  await expect(goals).toContainText('Not met: Only 1 page is ever copied (now 2)');
  await expect.poll(() => focused(page)).not.toBe('BODY');
  await lines.fill('set cpus 1');
  await expect(page.getByRole('alert')).toContainText('a line here must start with');
  await lines.fill('parent: fork a\nb: write heap');
  await expect(page.getByRole('alert')).toContainText('b: write heap');
  await button(page, 'Give me a hint').click();
  await expect(page.getByText('only one process may write')).toBeVisible();
  await lines.fill('parent: fork a\na: write heap[0] 42\na: fork b');
  await expect(page.getByText('Solved: every goal is met.')).toBeInViewport();
  await expect(button(page, /^Frame \d+: holds 42, mapcount 2/)).toBeVisible();

  await page.goBack();
  await expect(sentence(page)).toContainText('has written 99');
  await page.goForward();
  await page.reload();
  await expect(lines).toHaveValue(/a: fork b/);
  await button(page, /Back to the lesson/).click();
  await expect(sentence(page)).toContainText('has written 99');
  await page.goto('#/');
  await expect(link(page, /✓ challenge/)).toContainText(['Fork and copy-on-write']);
});

test('opening the challenge does not finish a lesson', async ({ page }) => {
  await openAfresh(page, 'lessons/second-chance?goto=1');
  await button(page, /^Part 2/).click();
  await button(page, 'Challenge').click();
  await expect(link(page, /^Next lesson/)).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem('mmscope.finished.1'))).toBeNull();
});

test('a challenge works in an embed', async ({ page, host }) => {
  await host.show('<mm-scope lesson="zero-page" goto="challenge"></mm-scope>');
  await page.getByLabel('Your lines').fill('app: read heap\napp: write heap[0]');
  await expect(page.getByText('Solved: every goal is met.')).toBeVisible();
});

test('"Try it yourself" opens the step in the playground, and leads back', async ({ page }) => {
  await open(page, 'lessons/fork-and-cow?at=6:page_copied');
  const said = await sentence(page).locator('span').last().textContent();
  await link(page, 'Try it yourself').click();
  await expect(page.getByRole('textbox')).toContainText('child: write heap[1] 42');
  await expect(page.getByRole('textbox')).not.toContainText('99');
  await expect(sentence(page)).toContainText(said);
  await page.reload();
  await link(page, /Back to the lesson: Fork and copy-on-write/).click();
  await expect(title(page)).toHaveText('Fork and copy-on-write');
  await expect(sentence(page)).toContainText(said);
});

test('the list keeps its place, offers to continue, and forgets when asked', async ({ page }) => {
  await page.goto('');
  const card = link(page, /Lesson \d.*Who maps this page/);
  await card.scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  await card.click();
  await expect(sentence(page)).not.toBeEmpty();
  await stepOn(page);
  await stepOn(page);
  const said = await sentence(page).textContent();
  await page.goBack();
  await expect(card).toBeFocused();
  expect(Math.abs((await page.evaluate(() => scrollY)) - top)).toBeLessThan(80);

  await link(page, /Continue where you left off: Who maps/).click();
  await expect(sentence(page)).toHaveText(said);
  await link(page, /^mmscope$/).click();
  await page.evaluate(() => localStorage.setItem('mmscope.playground', 'spawn mine'));
  await button(page, 'Clear my progress').click();
  await button(page, 'Clear it').click();
  await expect(link(page, 'Start the first lesson')).toBeVisible();
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(['mmscope.playground']);
  await expect.poll(() => focused(page)).not.toBe('BODY');
});

test('a search finds terms and parts of lessons, and Back returns to it', async ({ page }) => {
  await page.goto('');
  await page.getByRole('searchbox').fill('thrashng');
  const results = page.getByRole('list', { name: 'Results' });
  await expect(results).toContainText('thrashing in the glossary');
  await results.getByRole('link', { name: /The cliff/ }).click();
  await expect(page.getByRole('heading', { name: 'The cliff' })).toBeVisible();
  await page.goBack();
  await expect(results).toContainText('The cliff');
});

test("a track's last lesson says what comes next", async ({ page }) => {
  await open(page, 'lessons/working-set');
  await button(page, 'Go to the end').click();
  await link(page, 'Next track: Inside Linux').click();
  await expect(title(page)).toHaveText(/^VMAs/);
});

test("a lesson prints with all its words, and each part's picture", async ({ page }) => {
  await open(page, 'lessons/tlb');
  await page.evaluate(() => {
    window.print = () => {
      window.printed = true;
    };
  });
  await button(page, 'Print as a handout').click();
  await page.waitForFunction(() => window.printed);
  await page.emulateMedia({ media: 'print' });
  const handout = page.locator('.handout');
  await expect(handout.locator('.stage')).toHaveCount(10);
  await expect(handout).toContainText('Answer: 7, with no walk');
  await expect(handout).toContainText('only one TLB miss');
  await expect(button(page, 'Next step')).toBeHidden();
});

test("PageDown and End scroll the lesson's text when that has the focus", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 620 });
  await open(page, 'lessons/why-virtual-memory');
  const text = page.locator('.guide-text');
  for (const key of ['PageDown', 'End']) {
    await text.evaluate((it) => it.scrollTo({ top: 0, behavior: 'instant' }));
    await text.press(key);
    await expect.poll(() => text.evaluate((it) => it.scrollTop)).toBeGreaterThan(50);
    await expect(page.getByRole('slider')).toHaveValue('0');
  }
});

test('the focus never drops to the body when its element goes away', async ({ page }) => {
  await openAfresh(page, 'lessons/fork-and-cow?goto=2');
  await button(page, 'Skip this question').press('Enter');
  await expect(page.locator('.guide-text')).toBeFocused();
  await stepTo(page, 'PTE');
  await sentence(page).locator('.term').first().focus();
  for (let step = 0; step < 12; step++) {
    await page.keyboard.press('ArrowRight');
    await expect.poll(() => focused(page)).not.toBe('BODY');
  }
});

test('on a phone, a prediction brings back the picture that answers it', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openAfresh(page, 'lessons/huge-pages');
  await stepTo(page, 'The picture waits here');
  await expect(question(page)).toBeInViewport({ ratio: 0.99 });
  const stage = page.locator('.stage').first();
  await expect(stage).not.toBeInViewport({ ratio: 0.99 });
  await question(page).getByRole('button').first().click();
  await expect(stage).toBeInViewport({ ratio: 0.99 });
  const verdict = question(page).locator('.verdict strong');
  const next = page.getByRole('button', { name: 'Next step' });
  await expect(async () => {
    if (!(await verdict.isVisible())) await next.click();
    await expect(verdict).toBeInViewport({ timeout: 200 });
  }).toPass({ intervals: [0] });
  await expect(stage).not.toBeInViewport({ ratio: 0.99 });
  await next.click();
  await expect(stage).toBeInViewport({ ratio: 0.99 });
});

test('a link to a part that is not there says so', async ({ page }) => {
  await openAfresh(page, 'lessons/buddy-allocator?goto=99');
  await expect(page.getByText('This link asks for part 99, but there are only 8.')).toBeVisible();
});
