import { expect } from '@playwright/test';
import { bothStages, open, sentence, test, violations } from './support.ts';

test('a queue forms at the shared lock, and the tables add up its cost', async ({ page }) => {
  await open(page, 'lessons/one-lock?at=16:lock_wait:3');
  const [own, shared] = bothStages(page);
  await expect(shared.getByRole('img', { name: /w\d spins/ })).toHaveCount(3);
  await expect(own.getByRole('img', { name: /spins/ })).toHaveCount(0);
  await expect(page.locator('.script [aria-current]')).toHaveText('w3: rmap heap');
  // Of the four turns on the right, only the first has begun.
  await expect(page.locator('.lanes').last().locator('.is-holds')).toHaveCount(1);
  await open(page, 'lessons/one-lock?at=19');
  // Four turns of 8 visits at 120 ns, after waits of 0, 1, 2 and 3 turns.
  await expect(page.getByRole('row', { name: /anon_vma A's lock/ })).toHaveText(
    /43\s*5.76 µs\s*3.84 µs/,
  );
  await expect(page.getByRole('row', { name: 'spin_lock 60%' })).toBeVisible();
  expect(await violations(page)).toEqual([]);
});

test("a wait leads to the holder's walk, by its bar and by the button", async ({ page }) => {
  for (const target of ['.lane .is-spin', 'text=Why this wait? >> nth=-1']) {
    await open(page, 'lessons/one-lock?at=21:lock_wait');
    await expect(sentence(page)).toContainText(/w5 needs anon_vma A's lock, which w0 holds/);
    await page.locator(target).click();
    await expect(sentence(page)).toContainText(/Right: Frame \d+ knows that it has 1 mapper/);
    await page.goto('#/');
  }
});

test('both machines zoom together', async ({ page }) => {
  await open(page, 'lessons/one-lock?at=16:lock_wait');
  const ends = page.locator('.lane-axis span:last-child');
  await expect(ends).toHaveText(['3.84 µs', '3.84 µs']);
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await expect(ends).toHaveText(['1.28 µs', '1.28 µs']);
});
