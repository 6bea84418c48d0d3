import { expect } from '@playwright/test';
import { button, open, sentence, test, violations } from './support.ts';

async function press(page, key) {
  const before = await sentence(page).textContent();
  await page.keyboard.press(key);
  await expect(sentence(page)).not.toHaveText(before);
}

// `open` has answered every question already, as a lecturer will have.
test('a remote steps a lesson that fills the screen, and its question comes large before its answer', async ({
  page,
}) => {
  await open(page, 'lessons/paging-by-hand?goto=3');
  await button(page, 'Present').click();
  await expect(page.locator('.guide')).toBeHidden();
  await expect(page.getByRole('banner')).toBeHidden();
  const poll = page.locator('.poll');
  await press(page, 'PageDown');
  await expect(poll).toContainText('What happens?');
  await expect(poll.locator('.right')).toHaveCount(0);
  expect(
    Number.parseFloat(
      await poll
        .locator('.options button')
        .first()
        .evaluate((it) => getComputedStyle(it).fontSize),
    ),
  ).toBeGreaterThan(24);
  expect(await violations(page)).toEqual([]);

  await press(page, 'PageDown');
  await expect(poll).toHaveCount(0);
  while ((await poll.count()) === 0) await press(page, 'ArrowDown');
  await expect(poll.locator('.right')).toContainText('A TLB miss, and no page fault');
  await press(page, 'PageUp');
  await page.keyboard.press('Escape');
  await expect(page.locator('.guide')).toBeVisible();
  await expect(poll).toHaveCount(0);
});
