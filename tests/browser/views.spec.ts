// The page walk, the map, and two machines side by side.
import { expect } from '@playwright/test';
import { button, open, sentence, stepOn, stepTo, test } from './support.ts';

const cell = (scope, name) => scope.getByRole('img', { name });
const sides = (page) => [page.locator('.stage').first(), page.locator('.stage').last()];

test("a child's first read faults on ARM and not on x86", async ({ page }) => {
  await open(page, 'lessons/page-walk?at=6');
  const [x86, arm] = sides(page);
  await expect(cell(arm, /^Bits 31 to 20 of the address: index 1027/)).toBeVisible();
  await stepOn(page);
  await expect(cell(x86, /^Entry 0 of the PGD/)).toBeVisible();
  await expect(cell(x86, /of the PUD/)).toHaveCount(0);

  await stepTo(page, 'raises a page fault');
  await expect(page.locator('.stage-area').first()).toHaveClass(/idle/);
  await expect(sentence(page)).not.toContainText('Left:');
  await expect(cell(x86, /^Entry 289 of the page table/)).toBeVisible();
  await expect(cell(arm, /^Entry 33 of the page table: kept empty/)).toBeVisible();
  await expect(cell(arm, /^Bit 1, valid, is 0/)).toBeVisible();
  await cell(arm, /accessed, is 0/).hover();
  await expect(page.getByRole('tooltip')).toContainText('The page was used.');

  await button(page, 'Next line').click();
  await expect(sentence(page)).toContainText(/Left: .*no page fault.*Right: .*1 page fault/);
  for (const side of [x86, arm]) await expect(cell(side, /accessed, is 1/)).toBeVisible();
  await stepTo(page, 'The TLB remembers');
  await expect(cell(x86, /^TLB hit/)).toBeVisible();
});

test('after a context switch only the x86 walks its tables again', async ({ page }) => {
  await open(page, 'lessons/tlb?at=9');
  await expect(sentence(page)).toContainText(/Left: .*drops the TLB.*Right: .*no flush/);
  await stepTo(page, 'Right: The TLB remembers');
  await expect(page.locator('.stage-area').first()).toHaveClass(/idle/);
  await expect(sentence(page)).not.toContainText('Left:');
});

test('a file, its page cache and its mappings are in one picture, with RSS and PSS', async ({
  page,
}) => {
  await open(page, 'lessons/mapping-files?at=7:command_end');
  await expect(cell(page, /^bob: RSS 4 KiB, PSS 2 KiB/)).toBeVisible();
  await expect(cell(page, /^Page 0 of data holds 1, and frame \d+ has the page too/)).toBeVisible();
  await button(page, 'Go to the end').click();
  await expect(button(page, "bob's PTE for view[0]: swapped out, to slot 1")).toBeVisible();
});

test('the playground compares any two settings, and a reload keeps them', async ({ page }) => {
  await open(page, 'playground');
  await page.getByLabel('Side by side with').selectOption('layout=bottomup');
  await expect(page.locator('.side-name')).toHaveText([
    'mmap works downwards',
    'mmap works upwards',
  ]);
  await page.reload();
  await button(page, 'Go to the start').click();
  await stepTo(page, 'mmap returns');
  await expect(sentence(page)).toContainText(/0x7ffff7ffb000.*0x2aaaaaaab000/);
  await page.getByLabel('Side by side with').selectOption('nothing');
  await expect(page.locator('.stage')).toHaveCount(1);
});

test('a split happens on the address line, over the lines of /proc/PID/maps', async ({ page }) => {
  await open(page, 'lessons/vmas?at=4:command_end');
  const vmas = page.getByRole('button', { name: /^VMA .*: 1000/ });
  await expect(vmas).toHaveCount(3);
  const widths = await vmas.evaluateAll((all) => all.map((it) => it.getBoundingClientRect().width));
  expect(widths.map((it) => Math.round(it / Math.min(...widths))).sort()).toEqual([1, 1, 2]);
  await expect(page.locator('.stage')).toContainText('10001000-10002000 r--p 00000000');
});

test('the inspector and the source serve both machines', async ({ page }) => {
  await open(page, 'lessons/tlb?at=3:command_end&views=memory,source');
  await button(sides(page)[1], /^editor's PTE/).click();
  await expect(page.locator('.inspector')).toContainText("editor's page text[0]");
  await expect(sides(page)[0].locator('.selected')).toHaveCount(0);
  await expect(page.locator('.source-line.lit')).toHaveText([/try_access/, /try_access/]);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 } });

  for (const route of [
    'page-walk?at=5:tlb_fill',
    'swap-and-oom?at=7:evict',
    'one-lock?at=16:lock_wait',
    'why-pages-are-zeroed?at=5',
  ]) {
    test(`the picture, the sentence and the buttons of ${route} are on screen together`, async ({
      page,
    }) => {
      await open(page, `lessons/${route}`);
      const parts = [
        page.locator('.stage-area:not(.behind) .stage'),
        sentence(page),
        button(page, 'Next step'),
      ];
      for (const part of parts) await expect(part).toBeInViewport({ ratio: 1 });
      const [picture, words] = [await parts[0].boundingBox(), await parts[1].boundingBox()];
      expect(picture.y + picture.height).toBeLessThanOrEqual(words.y + 1);
    });
  }

  test('the machine that has something to do comes to the front', async ({ page }) => {
    await open(page, 'lessons/page-walk?at=6');
    await expect(button(page, '64-bit x86')).toHaveAttribute('aria-pressed', 'true');
    await stepTo(page, 'raises a page fault');
    await expect(button(page, '32-bit ARM')).toHaveAttribute('aria-pressed', 'true');
    await button(page, '64-bit x86').click();
    await expect(sides(page)[0]).toBeVisible();
    await expect(sides(page)[1]).toBeHidden();
  });

  test('the inspector and a verdict come into view', async ({ page }) => {
    await open(page, 'lessons/swap-and-oom?at=7:evict');
    await button(page, /^text\[0\] in frame/).click();
    await expect(page.locator('.inspector')).toBeInViewport({ ratio: 0.9 });
    await open(page, 'lessons/page-walk?at=5');
    await button(page, 'Five times').click();
    await page.evaluate(() => scrollTo(0, 0));
    await button(page, 'Next line').click();
    await expect(page.getByText('You were right.')).toBeInViewport();
    await expect(button(page, 'Next step')).toBeInViewport();
  });
});
