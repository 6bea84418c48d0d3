import { test as base, expect } from '@playwright/test';

/** Any uncaught error in the page fails the test. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const button = (scope, name) =>
  scope.getByRole('button', { name, exact: typeof name === 'string' });
export const sentence = (scope) => scope.getByRole('status');

export async function open(page, route) {
  await page.goto(`#/${route}`);
  await expect(sentence(page)).not.toBeEmpty();
}

export async function stepOn(scope) {
  const before = await sentence(scope).innerText();
  await button(scope, 'Next step').click();
  await expect(sentence(scope)).not.toHaveText(before);
}

export async function stepTo(scope, words) {
  while (!(await sentence(scope).innerText()).includes(words)) await stepOn(scope);
}

export const bothStages = (page) => [0, 1].map((side) => page.locator('.stage').nth(side));
