// Doing homework, in the app and in a textbook.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';

export const KEY = Object.fromEntries(
  JSON.parse(readFileSync('tests/released/exercises.json', 'utf8'))
    .filter(({ seed }) => seed === 'week3')
    .map(({ id, answer }) => [id, answer]),
);
const FRAME = 'site/embed.html#exercises=visits,translate&seed=week3&count=2';

export const field = (scope) => scope.locator('.exercise-answer input');
export const score = (scope) => scope.locator('.exercise-score');
export const stateWith = (answers, seed = 'week3') => ({
  format: 1,
  name: '',
  seed,
  kinds: ['visits', 'translate'],
  count: 2,
  answers,
});

export async function answer(scope, text) {
  await field(scope).fill(text);
  await field(scope).press('Enter');
}

/** A textbook that notes every message, around a frame that by default has no storage. The test answers for it. */
export async function openBook(page, host, sandbox = 'allow-scripts') {
  await host.show(
    `<iframe sandbox="${sandbox}" src="${FRAME}" width="900" height="900"></iframe><iframe></iframe>`,
    `<script>heard = []; addEventListener('message', ({ data }) => heard.push(data))</script>`,
  );
  const heard = (name) =>
    page.evaluate(
      (it) => window.heard.filter(({ subject, type }) => (subject ?? type) === it),
      name,
    );
  await expect.poll(() => heard('SPLICE.getState')).toHaveLength(1);
  const [{ message_id }] = await heard('SPLICE.getState');
  const respond = (state, { from = page, id = message_id } = {}) =>
    from.evaluate((message) => top.frames[0].postMessage(message, '*'), {
      subject: 'SPLICE.getState.response',
      message_id: id,
      state,
    });
  const reports = () => heard('SPLICE.reportScoreAndState');
  return { frame: page.frameLocator('iframe[src]'), heard, respond, reports };
}
