// The pictures of the two searches for free addresses.
import { expect } from '@playwright/test';
import { bothStages, open, sentence, stepTo, test } from './support.ts';

const shape = (scope, name) => scope.getByRole('img', { name });
const top = async (stage, name) =>
  (await shape(stage, new RegExp(`node of ${name}\\.`)).boundingBox()).y;

test('the tree skips a subtree while the linear search tries each VMA, and a rotation lifts a child', async ({
  page,
}) => {
  await open(page, 'lessons/finding-a-hole?at=11');
  const [linear, tree] = bothStages(page);
  await stepTo(page, 'The search ends');
  await expect(tree.locator('.faded .solid.parted')).toHaveText(['e', 'f', 'g']);
  await expect(linear.locator('.alarmed.parted')).toHaveText(['c', 'd', 'e', 'f', 'g']);
  await open(page, 'lessons/many-vmas');
  await expect(sentence(page)).toContainText('an earlier lesson');
  await stepTo(page, 'j gets a node');
  expect(await top(tree, 'c')).toBeLessThan(await top(tree, 'h'));
  await stepTo(page, 'h rotates up');
  await expect.poll(async () => (await top(tree, 'h')) < (await top(tree, 'c'))).toBe(true);
});

test('among thousands of VMAs, one search crosses the strip and the other follows one path', async ({
  page,
}) => {
  await open(page, 'lessons/finding-a-hole?at=2017:area_found');
  const [linear, tree] = bothStages(page);
  await expect(shape(tree, /node of/)).toHaveCount(11);
  await expect(shape(linear, '1,401 VMAs looked at')).toBeVisible();
  const [strip, swept] = [
    await shape(linear, /^1,999 VMAs/).boundingBox(),
    await linear.locator('[data-tip^="The VMAs that"]').boundingBox(),
  ];
  expect(swept.width / strip.width).toBeCloseTo(1401 / 1999, 1);
});
