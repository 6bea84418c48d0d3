import { expect } from '@playwright/test';
import { button, open, sentence, test } from './support.ts';

const editor = (page) => page.getByRole('textbox', { name: 'Scenario' });
const SMALL = 'spawn a\na: mmap m 1p rw\na: write m 5';

async function expectSmallRuns(page) {
  await editor(page).fill(SMALL);
  await expect(sentence(page)).toContainText('creates a');
  await button(page, 'Go to the end').click();
  await expect(sentence(page)).toContainText('a has written 5 to m[0]');
}

test.beforeEach(({ page }) => open(page, 'playground'));

test('a typed scenario runs, is coloured, and survives a reload', async ({ page }) => {
  await expectSmallRuns(page);
  await expect(editor(page).locator('.tok-keyword')).toHaveText(['spawn', 'mmap', 'write']);
  await page.reload();
  await expect(editor(page)).toContainText('a: write m 5');
});

test('a mistake is marked in place, and the text and the last picture stay', async ({ page }) => {
  await editor(page).fill('spawn a\na: frok b');
  await expect(page.getByRole('alert')).toHaveText(
    'Line 2, column 4: expected a command, not "frok"; did you mean "fork"?',
  );
  await expect(page.locator('.cm-lintRange-error')).toHaveText('frok');
  await expect(editor(page)).toContainText('a: frok b');
  await expect(button(page, 'Process parent')).toBeVisible();
  await expectSmallRuns(page);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('the editor completes commands and names', async ({ page }) => {
  await editor(page).press('Control+End');
  await page.keyboard.type('parent: mun');
  await page.getByRole('option', { name: /munmap/ }).click();
  await page.keyboard.type(' he');
  await page.getByRole('option', { name: 'heap' }).click();
  await expect(editor(page)).toContainText('parent: munmap heap');
});

test('clicking in the picture forks, writes, reads and exits', async ({ page }) => {
  async function act(target, action, line) {
    // The middle of a process is covered by its entries, so it is clicked on its name.
    await button(page, target).click(
      typeof target === 'string' ? { position: { x: 20, y: 18 } } : {},
    );
    await button(page, action).click();
    await expect(editor(page).locator('.running-line')).toHaveText(line);
    await button(page, 'Go to the end').click();
  }
  await act('Process parent', 'Fork', 'parent: fork child');
  await act(/^child's PTE for heap\[1\]/, 'Write', 'child: write heap[1] 41');
  await expect(button(page, /holds 41, mapcount 1/)).toBeVisible();
  await act(/^parent's PTE for heap\[1\]/, 'Read', 'parent: read heap[1]');
  await expect(sentence(page)).toContainText('parent has read 7');
  await act('Process child', 'Exit', 'child: exit');
  await expect(button(page, 'Process child')).toHaveCount(0);

  await button(page, 'Previous line').click();
  await button(page, 'Process child').click({ position: { x: 20, y: 18 } });
  await expect(page.getByText('has exited by the end')).toBeVisible();
});

test('an example replaces the text, and Undo brings it back', async ({ page }) => {
  await expectSmallRuns(page);
  await page.getByLabel('Examples').selectOption({ label: 'A server with 1000 children' });
  await expect(sentence(page)).toContainText('creates server');
  await button(page, 'Go to the end').click();
  await button(page, /998 more processes/).click();
  await button(page, /^c1's PTE/)
    .first()
    .click();
  await page.getByLabel('Page of this VMA').fill('63');
  await button(page, 'Show').click();
  await expect(button(page, /^c1's PTE for heap\[63\]/)).toBeVisible();
  await editor(page).press('Control+z');
  await expect(editor(page)).toContainText('a: write m 5');
});

test('a challenge says when its goal is met', async ({ page }) => {
  await editor(page).fill(`# Goal: one fault\n${SMALL}\nexpect faults == 1`);
  await expect(page.getByRole('alert')).toContainText('You have met the goal');
});

test('a selection does not outlive its scenario', async ({ page }) => {
  await button(page, /^parent's PTE for heap\[1\]/).click();
  await editor(page).fill('spawn a\na: mmap h 32M rw\na: write h[5000] 9\na: fork b');
  await expect(sentence(page)).toContainText('creates a');
  await button(page, 'Go to the end').click();
  await expect(button(page, /^b's PTE for h\[5000\]: read-only/)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Inspector' })).toHaveCount(0);
});

test('a runaway scenario can be cancelled', async ({ page }) => {
  await editor(page).fill('repeat 1000000000\nend');
  await button(page, 'Cancel').click();
  await expect(page.getByRole('alert')).toContainText('cancelled');
  await expect(editor(page)).toContainText('repeat 1000000000');
  await expectSmallRuns(page);
});

test('when the core traps, the app says so, keeps the text and starts a new worker', async ({
  page,
}) => {
  const [worker] = page.workers();
  // A real trap: asking for an event when there is none trips a BUG_ON.
  await worker.evaluate(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const { exports } = await instantiate(...args);
      const scenario_run = () => exports.describe_event();
      return { exports: { ...exports, scenario_run } };
    };
  });
  const replacement = page.waitForEvent('worker');
  await editor(page).fill(SMALL);
  await expect(page.getByRole('alert')).toContainText('The simulator crashed (core/trace/trace.c');
  await expect(editor(page)).toContainText('a: write m 5');
  expect(await replacement).not.toBe(worker);
  await button(page, 'Run again').click();
  await expect(sentence(page)).toContainText('creates a');
});
