// Tables in place of the picture. What they say is tested in tests/web/tables.test.ts.
import { expect } from '@playwright/test';
import { playground, visit } from './pages.ts';
import { button, sentence, stepTo, test } from './support.ts';

const table = (scope, name) => scope.getByRole('table', { name, exact: true });

test('they follow the player, mark the step in words, and reach what they leave out', async ({
  page,
}) => {
  const scenario =
    'spawn p\np: mmap heap 100p rw\np: write heap[0] 7\np: fork c\nc: write heap[0] 42';
  await visit(page, playground({ scenario, at: '5' }));
  await button(page, 'Tables').click();
  const entries = table(page, "c's PTEs");
  await expect(entries.getByRole('columnheader')).toHaveText(['Page', 'PTE', 'Contents']);
  await expect(entries.getByRole('row').nth(1)).toContainText(
    /heap\[0\] \(this step\)read-only.*7$/,
  );
  await button(page, 'Go to the end').click();
  await expect(entries.getByRole('row').nth(1)).toContainText(/writable.*42$/);
  await button(page, /^Show later pages of heap/)
    .last()
    .click();
  await expect(entries.getByRole('rowheader').first()).toHaveText('heap[8]');
  await button(page, 'Tables').click();
  await expect(page.locator('.stage')).toBeVisible();
});

test('side by side each machine has its own, and the lanes lead back to the holder', async ({
  page,
}) => {
  await visit(page, 'lessons/page-walk?at=6:page_fault');
  await button(page, 'Tables').click();
  await expect(table(page, '64-bit x86: The page walk').getByRole('rowheader')).toHaveCount(4);
  await expect(table(page, '32-bit ARM: The page walk').getByRole('rowheader')).toHaveCount(2);
  await visit(page, 'lessons/one-lock');
  await stepTo(page, 'so it spins');
  await expect(
    page.getByRole('rowheader', { name: /^CPU \d \(this step\)/ }).first(),
  ).toBeVisible();
  await button(page, 'Why this wait?').first().click();
  await expect(sentence(page)).not.toContainText('so it spins');
});
