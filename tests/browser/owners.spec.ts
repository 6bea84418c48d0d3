// A secret's way from one user to another.
import { expect } from '@playwright/test';
import { button, open, sentence, stepTo, test } from './support.ts';

const shape = (scope, name) => scope.getByRole('img', { name });

test('a freed frame keeps its secret until a wipe crosses it, and a leak raises the alarm', async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await open(page, 'lessons/why-pages-are-zeroed?at=5');
  await expect(button(page, /is free, and still holds 31337, a secret of uid 0/)).toBeVisible();
  await stepTo(page, 'writes zeros');
  await expect(shape(page, 'the 31337 is wiped, in 900 ns')).toBeVisible();
  expect(await page.locator('.wipe').evaluate((it) => getComputedStyle(it).animationDuration)).toBe(
    '1.8s',
  );
  await stepTo(page, 'Alarm');
  await expect(sentence(page)).toContainText('31337 is a secret of uid 0, and eve, with uid 1000');
  await expect(shape(page, 'eve LEAK: reads 31337')).toBeVisible();
  await open(page, 'lessons/owner-rule');
  await expect(sentence(page)).toContainText('an earlier lesson');
  await stepTo(page, 'was not tagged');
  await expect(shape(page, "the frame's tag, uid 0, is not that of eve, uid 1000")).toBeVisible();
});
