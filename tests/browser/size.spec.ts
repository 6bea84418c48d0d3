import { expect } from '@playwright/test';
import { BUDGET_BYTES, firstLesson } from '../../scripts/bench/lessons.ts';
import { test } from './support.ts';

test('the first lesson fits its budget, with the core and without the editor, charts or C', async ({
  page,
}) => {
  const { bytes, paths } = await firstLesson(page);
  expect(paths.join()).toContain('/worker-');
  expect(paths.join()).not.toMatch(/\/(Playground|Lab\w*|Listing)-/);
  expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
});
