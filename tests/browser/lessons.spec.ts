import { expect } from '@playwright/test';
import { button, open, openAfresh, sentence, stepOn, stepTo, test } from './support.ts';

test('the front page shows a live run and leads to the first lesson', async ({ page }) => {
  await page.goto('');
  await expect(page.getByText('shares 3 frames')).toBeVisible();
  await page.getByRole('link', { name: 'Start the first lesson' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Why virtual memory?');
  await button(page, 'Go to the end').click();
  await button(page, 'Next step').click();
  await page.getByRole('link', { name: /Next lesson/ }).click();
  await expect(page).toHaveURL(/lessons\/translating-an-address/);
  await expect(sentence(page)).toContainText('a look ahead');
});

test('a student steps forwards and backwards through a copy-on-write fault', async ({ page }) => {
  await open(page, 'lessons/fork-and-cow');
  await stepTo(page, 'copies frame 9');
  await expect(button(page, 'Frame 16: holds 7, mapcount 0')).toBeVisible();
  await expect(button(page, "child's PTE for heap[1]: read-only, points at frame 9")).toBeVisible();
  await expect(page.getByRole('list', { name: 'Call stack' })).toContainText('do_wp_page');
  await expect(page.locator('.source-line.lit')).toContainText('page->value = old->value');
  await expect(page.locator('.source-line.lit')).toBeInViewport();

  await stepTo(page, 'goes into frame 16');
  await expect(button(page, 'Frame 16: holds 42, mapcount 1')).toBeVisible();
  await expect(button(page, 'Frame 9: holds 7, mapcount 1')).toBeVisible();

  for (let turn = 0; turn < 3; turn++) await button(page, 'Previous step').click();
  await expect(sentence(page)).toContainText('2 PTEs map frame 9');
  await expect(button(page, /^Frame 16/)).toHaveCount(0);
});

test('a prediction is judged only once its steps have been seen', async ({ page }) => {
  await open(page, 'lessons/fork-and-cow');
  await button(page, /Part 4/).click();
  await button(page, 'The parent').click();
  const question = page.getByRole('region', { name: 'Predict' });
  await expect(question).not.toContainText('The writer moves');
  await button(page, 'Next line').click();
  await expect(question).toContainText('Not what you expected');
  await expect(question).toContainText('The parent is not even running');
  await expect(question).toContainText('The writer moves');
});

test('the keyboard and the scrubber move the player', async ({ page }) => {
  await open(page, 'lessons/fork-and-cow');
  const position = page.getByRole('slider');
  const moves = [
    ['ArrowRight', 1],
    ['PageDown', 2],
    ['PageUp', 1],
    ['ArrowLeft', 0],
    ['Shift+PageDown', 20],
    ['Shift+ArrowRight', 26],
    ['Shift+ArrowLeft', 18],
    ['Home', 0],
  ];
  for (const [key, index] of moves) {
    await page.keyboard.press(key);
    await expect(position).toHaveValue(String(index));
  }
  await position.fill('15');
  await expect(sentence(page)).toContainText('fork is done');
  await page.keyboard.press('ArrowRight');
  await expect(position).toHaveValue('16');
});

test('space plays, and playing waits at an open question', async ({ page }) => {
  await openAfresh(page, 'lessons/fork-and-cow');
  await page.getByLabel('Speed').selectOption('8');
  await sentence(page).click();
  await page.keyboard.press('Space');
  await expect(sentence(page)).toContainText('calls fork');
  await expect(button(page, 'Play')).toBeVisible();
  await button(page, "Nobody's").click();
  await button(page, 'Play').click();
  await button(page, 'Pause').click();
  await expect(button(page, 'Play')).toBeVisible();
});

test('selecting a page lights it everywhere, and the inspector explains it', async ({ page }) => {
  await open(page, 'lessons/reverse-map');
  await button(page, /Part 1/).click();
  await button(page, /^child's PTE for heap\[2\]/).click();
  await expect(page.getByRole('region', { name: 'Inspector' })).toContainText('0x800000000000a045');
  const lit = await page
    .locator('.node.lit .hotspot')
    .evaluateAll((nodes) => nodes.map((it) => it.ariaLabel.split(/[:,]/)[0]));
  expect(lit.sort()).toEqual([
    'Frame 10',
    "Link to child's heap",
    "Link to parent's heap",
    'VMA heap',
    'VMA heap',
    'anon_vma A',
    "child's PTE for heap[2]",
    "parent's PTE for heap[2]",
  ]);
  await page.keyboard.press('Escape');
  await expect(page.locator('.node.lit')).toHaveCount(0);
});

test('an abbreviation explains itself on hover and on focus', async ({ page }) => {
  await open(page, 'lessons/first-page-fault');
  await button(page, /Part 2/).click();
  await page.locator('.term', { hasText: 'PTE' }).hover();
  await expect(page.getByRole('tooltip')).toContainText('Page-table entry');
  await sentence(page).locator('.term', { hasText: 'MMU' }).focus();
  await expect(page.getByRole('tooltip')).toContainText('Memory management unit');
});

test('a copied frame slides to its place', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await open(page, 'lessons/fork-and-cow');
  await page.getByRole('slider').fill('22');
  await expect(sentence(page)).toContainText('needs a copy');
  await page.evaluate(() => {
    window.places = new Set();
    const note = () =>
      window.places.add(
        document.querySelector('[aria-label^="Frame 16"]')?.parentElement.getAttribute('transform'),
      );
    new MutationObserver(note).observe(document.querySelector('.stage'), {
      subtree: true,
      attributes: true,
    });
  });
  await stepOn(page);
  await expect.poll(() => page.evaluate(() => window.places.size)).toBeGreaterThan(2);
});

test('an unknown lesson says so', async ({ page }) => {
  await page.goto('#/lessons/nothing');
  await expect(page.getByRole('alert')).toContainText('No lesson is named "nothing"');
});

test('at the end of a command, the source lights the call that did it', async ({ page }) => {
  for (const [at, call] of [
    ['1', 'run_spawn('],
    ['2', 'run_mapping('],
    ['3', 'try_access('],
  ]) {
    await open(page, `lessons/fork-and-cow?at=${at}:command_end`);
    await expect(page.locator('.source-line.lit')).toContainText(call);
  }
});
