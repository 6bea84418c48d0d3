import { expect } from '@playwright/test';
import { bothStages, button, open, sentence, stepTo, test, violations } from './support.ts';

const shape = (scope, name) => scope.getByRole('img', { name });

test('a queue forms at the shared lock, and the tables add up its cost', async ({ page }) => {
  await open(page, 'lessons/one-lock?at=16:lock_wait:3');
  const [shared, own] = bothStages(page);
  await expect(shape(shared, /^w\d spins/)).toHaveCount(3);
  await expect(shape(shared, /^CPU \d: w\d spins/)).toHaveCount(3);
  await expect(shape(own, /spins/)).toHaveCount(0);
  await expect(page.locator('.script [aria-current]')).toHaveText('w3: rmap heap');

  await open(page, 'lessons/one-lock?at=19');
  // Four turns of 8 visits at 120 ns, after waits of 0, 1, 2 and 3 turns.
  await expect(shape(shared, 'Time lost waiting for locks: 5.76 µs')).toBeVisible();
  expect(await violations(page)).toEqual([]);
  await button(page, 'Tables').click();
  await expect(page.getByRole('row', { name: /anon_vma A's lock/ }).first()).toHaveText(
    /43\s*5.76 µs\s*3.84 µs/,
  );
  await expect(page.getByRole('row', { name: 'spin_lock 60%' })).toBeVisible();
});

test('four readers are drawn holding one lock, in the lanes and at the lock', async ({ page }) => {
  await open(page, 'lessons/three-locks');
  await stepTo(page, '4 readers now hold it');
  const [, semaphore] = bothStages(page);
  await expect(shape(semaphore, /^w\d holds lock A, reading/)).toHaveCount(4);
  await expect(shape(semaphore, /^CPU \d: w\d holds lock A, reading/)).toHaveCount(4);
});

test("a wait leads back to the holder's walk", async ({ page }) => {
  await open(page, 'lessons/one-lock?at=21:lock_wait');
  await expect(sentence(page)).toContainText(/w5 needs anon_vma A's lock, which w0 holds/);
  await button(page, 'Why this wait?').click();
  await expect(sentence(page)).toContainText(/Left: w0 takes anon_vma A's lock, which was free/);
});
