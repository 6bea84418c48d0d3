import { expect } from '@playwright/test';
import { packLink } from '../../lib/link/index.ts';
import { bothStages, open, sentence, stepOn, test, violations } from './support.ts';

test('a walk shows its arithmetic, its misses and its counts', async ({ page }) => {
  await open(page, 'lessons/mapping-by-object?at=13:rmap_visit:2');
  const [list, tree] = bothStages(page);
  await expect(list).toContainText('0x20000000 + 1 page = 0x20001000');
  await expect(list.getByRole('img', { name: /bob ✗ miss/ })).toBeVisible();
  await stepOn(page);
  await stepOn(page);
  await stepOn(page);
  await expect(list.getByRole('img', { name: /^visits 4/ })).toBeVisible();
  await expect(tree.getByRole('img', { name: /^visits 2/ })).toBeVisible();
  await expect(tree.getByRole('img', { name: /cat untried/ })).toBeVisible();
  expect(await violations(page)).toEqual([]);
});

test('any two designs run side by side, and a long walk stays in sight', async ({ page }) => {
  const scenario =
    'set rmap anonmm\nspawn p\np: mmap h 1p rw\np: write h\nrepeat 200 as i\np: fork c{i}\nend\np: rmap h';
  const link = packLink({
    scenario,
    compare: 'rmap=pte_chain',
    views: 'rmap',
    at: '204:rmap_probe:100',
  });
  await open(page, `playground?${link}`);
  await expect(sentence(page)).toContainText(
    /The ring leads to c98.*The next pointer leads straight to c100/,
  );
  const [ring, blocks] = bothStages(page);
  await expect(ring.getByRole('img', { name: /c98 ✓ hit/ })).toBeVisible();
  await expect(blocks.getByRole('img', { name: /c100 ✓ hit/ })).toBeVisible();
  // 201 mappers, at 15 to a block of 128 bytes.
  await expect(blocks).toContainText('1,792 bytes');
});

test('a search and a chain are compared by the entries that they read', async ({ page }) => {
  await open(page, 'lessons/who-maps-this-page?at=8:rmap_done');
  const [search, chain] = bothStages(page);
  await expect(search.getByRole('img', { name: /^entries read 502\./ })).toBeVisible();
  await expect(chain.getByRole('img', { name: /^entries read 2\./ })).toBeVisible();
});
