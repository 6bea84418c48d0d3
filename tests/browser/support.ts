import { test as base, expect } from '@playwright/test';
import axe from 'axe-core';
import { LESSONS } from '../support/course.ts';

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

/** As a reader who has seen every lesson's answers, so that no picture waits for a prediction. */
function pastQuestions(page) {
  return page.context().addInitScript((ids) => {
    const seen = JSON.stringify(Array.from({ length: 20 }, () => ({ judged: true })));
    try {
      for (const id of ids) localStorage[`mmscope.predictions.2.${id}`] ??= seen;
    } catch {
      // The test has blocked the storage.
    }
  }, Object.keys(LESSONS));
}

/** As a reader who has never been there. */
export async function openAfresh(page, route) {
  await page.goto(`#/${route}`);
  await expect(sentence(page)).not.toBeEmpty();
}

export async function open(page, route) {
  await pastQuestions(page);
  await openAfresh(page, route);
}

export async function stepOn(scope) {
  const before = await sentence(scope).textContent();
  await button(scope, 'Next step').click();
  await expect(sentence(scope)).not.toHaveText(before);
}

export async function stepTo(scope, words) {
  while (!(await sentence(scope).textContent()).includes(words)) await stepOn(scope);
}

export const bothStages = (page) => [0, 1].map((side) => page.locator('.stage').nth(side));

const AXE_OPTIONS = {
  runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'],
  rules: { 'target-size': { enabled: true } },
  // By default it also describes every element that passes.
  resultTypes: ['violations'],
  iframes: false,
};

/** What axe finds wrong with the page, outside the parts that the selectors name. */
export async function violations(page, ...exclude) {
  // Loading it takes longer than running it, so a page keeps its copy.
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  return page.evaluate(
    async (args) =>
      (await window.axe.run(...args)).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [{ exclude }, AXE_OPTIONS],
  );
}

/** Opens all that a benchmark's page has folded. */
export async function unfold(scope) {
  await expect(scope.locator('.fold').first()).toBeVisible();
  for (const fold of await scope.locator('.fold').all())
    if ((await fold.getAttribute('open')) === null) await fold.locator('summary').first().click();
}

/** `files` has each one's text, by its name. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(all)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}
