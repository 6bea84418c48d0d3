import { expect } from '@playwright/test';
import { packLink } from '../../lib/link/index.ts';
import { bothStages, open, stepTo, test, violations } from './support.ts';

const shape = (scope, name) => scope.getByRole('img', { name });

test('a walk shows its arithmetic, its misses and its counts', async ({ page }) => {
  await open(page, 'lessons/mapping-by-object?at=13:rmap_visit:2');
  const [list, tree] = bothStages(page);
  await expect(list).toContainText('0x20000000 + 1 page = 0x20001000');
  await expect(shape(list, "bob's VMA of pages 5 to 8: not mapped.")).toBeVisible();
  await stepTo(page, 'The walk found');
  await expect(shape(list, '4 VMAs searched')).toBeVisible();
  await expect(shape(tree, '2 VMAs searched')).toBeVisible();
  await expect(shape(tree, /^cat's VMA .*skipped/)).toBeVisible();
  expect(await violations(page)).toEqual([]);
});

test('any two designs run side by side, the older on the left, with their memory on one scale', async ({
  page,
}) => {
  const scenario =
    'set rmap anonmm\nspawn p\np: mmap h 1p rw\np: write h\nrepeat 200 as i\np: fork c{i}\nend\np: rmap h';
  await open(
    page,
    `playground?${packLink({ scenario, compare: 'rmap=pte_chain', views: 'rmap', at: '204:rmap_done' })}`,
  );
  const [blocks, ring] = bothStages(page);
  await expect(shape(ring, '201 processes searched')).toBeVisible();
  // 201 PTEs, at 15 to a block of 128 bytes.
  await expect(blocks).toContainText('1,792 bytes');
  const scales = page.locator('[data-tip^="The whole bar"]');
  await expect(scales.last()).toHaveAttribute(
    'data-tip',
    await scales.first().getAttribute('data-tip'),
  );
});

test('a search and a chain are compared by the PTEs that they read', async ({ page }) => {
  await open(page, 'lessons/who-maps-this-page?at=8:rmap_done');
  const [search, chain] = bothStages(page);
  await expect(shape(search, '502 PTEs searched')).toBeVisible();
  await expect(shape(chain, /^2 PTEs searched/)).toBeVisible();
});
