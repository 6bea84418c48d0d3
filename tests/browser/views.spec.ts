// The page walk, the map, and two machines side by side.
import { expect } from '@playwright/test';
import { button, open, sentence, stepOn, stepTo, test } from './support.ts';

const cell = (scope, name) => scope.getByRole('img', { name });
const sides = (page) => [page.locator('.stage').first(), page.locator('.stage').last()];

test("a child's first read faults on ARM and not on x86", async ({ page }) => {
  await open(page, 'lessons/page-walk?at=6');
  const [x86, arm] = sides(page);
  await expect(cell(arm, /^11 bits 513/)).toBeVisible();
  await stepOn(page);
  await expect(cell(x86, /slot 0/)).toBeVisible();
  await expect(cell(x86, /^level 2/)).toBeVisible();

  await stepTo(page, 'raises a page fault');
  await expect(sentence(page)).toContainText('Left: Nothing happens');
  await expect(cell(x86, /slot 289/)).toBeVisible();
  await expect(cell(arm, /^fault 0x17/)).toBeVisible();
  await expect(cell(arm, /^valid 0/)).toBeVisible();
  await cell(arm, /^young 0/).hover();
  await expect(page.getByRole('tooltip')).toContainText('Bit 1.');

  await button(page, 'Next line').click();
  await expect(sentence(page)).toContainText(/Left: .*no page fault.*Right: .*1 page fault/);
  for (const side of [x86, arm]) await expect(cell(side, /^young 1/)).toBeVisible();
  await stepTo(page, 'The TLB remembers');
  await expect(cell(x86, /^TLB hit/)).toBeVisible();
});

test('after a context switch only the x86 walks its tables again', async ({ page }) => {
  await open(page, 'lessons/tlb?at=9');
  await expect(sentence(page)).toContainText(/Left: .*drops the TLB.*Right: .*no flush/);
  await stepTo(page, 'Right: The TLB remembers');
  await expect(sentence(page)).toContainText('Left: Nothing happens');
});

test('the map shows /proc/PID/maps, RSS and PSS', async ({ page }) => {
  await open(page, 'lessons/mapping-files?at=7:command_end');
  await expect(cell(page, /^bob: RSS 4 KiB, PSS 2 KiB/)).toBeVisible();
  await expect(cell(page, /^10000000-10002000 rw-s 00000000 data/)).toBeVisible();
  await button(page, 'Go to the end').click();
  await expect(button(page, "bob's entry for view[0]: swapped out, to slot 1")).toBeVisible();
});

test('the playground compares any two settings, and a reload keeps them', async ({ page }) => {
  await open(page, 'playground');
  await page.getByLabel('Side by side with').selectOption('layout=bottomup');
  await expect(page.locator('.side-name')).toHaveText([
    'Left: layout topdown',
    'Right: layout bottomup',
  ]);
  await page.reload();
  await button(page, 'Go to the start').click();
  await stepTo(page, 'mmap returns');
  await expect(sentence(page)).toContainText(/0x7ffff7ffb000.*0x2aaaaaaab000/);
  await page.getByLabel('Side by side with').selectOption('nothing');
  await expect(page.locator('.stage')).toHaveCount(1);
});
