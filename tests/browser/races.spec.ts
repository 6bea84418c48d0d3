import { expect } from '@playwright/test';
import { button, open, sentence, test, violations } from './support.ts';

const shape = (page, name) => page.getByRole('img', { name });
const card = (page, cpu) => page.getByRole('region', { name: `CPU ${cpu}` });

async function move(page, ...cpus) {
  for (const cpu of cpus) {
    const log = page.locator('.race-log summary code');
    const before = (await log.textContent()).replace('none yet', '');
    await button(page, new RegExp(`^Move CPU ${cpu}`)).click();
    await expect(log).toHaveText(`${before} ${cpu}`.trim());
  }
}

test('a student loses a write, with undo, and then replays it with the safeguard', async ({
  page,
}) => {
  await open(page, 'lessons/two-faults?goto=challenge');
  await move(page, 0, 0);
  await button(page, 'Play out').click();
  await expect(page.getByText('That order did no harm')).toBeVisible();
  await button(page, 'Start again').click();
  await button(page.getByRole('alertdialog'), 'Start again').click();
  await expect(page.locator('.race-log summary code')).toHaveText('none yet');

  await move(page, 0, 1, 1);
  await button(page, 'Undo').click();
  await expect(page.locator('.race-log summary code')).toHaveText('0 1');
  await move(page, 0, 1);
  await expect(card(page, 1)).toContainText("waits for ann's page table lock");
  await expect(card(page, 1).locator('.lit')).toHaveText('lock_pte(vmf);');
  await expect(button(page, /^Move CPU 1/)).toBeDisabled();
  await move(page, 0, 1, 1);
  await expect(shape(page, /holds 7: lost/)).toBeVisible();
  await expect(page.locator('.goals .met')).toHaveCount(1);
  expect(await violations(page)).toEqual([]);

  await page.getByRole('switch').check();
  await expect(page.locator('.won')).toContainText(/no harm is done.*Another CPU has changed it/);
  await expect(shape(page, /holds 7: mapped/)).toBeVisible();
  await page.reload();
  await expect(page.locator('.goals .met')).toHaveCount(1);
});

test('a deadlock is drawn as a cycle, and its schedule opens in the playground', async ({
  page,
}) => {
  await open(page, 'lessons/deadlock?goto=challenge');
  await move(page, 0, 0, 1, 1, 0, 1);
  await expect(sentence(page)).toContainText('Deadlock: walker waits for app');
  await expect(page.locator('.edge.alarmed.bold')).toHaveCount(4);
  await page.getByRole('link', { name: /Open this schedule/ }).click();
  await expect(page.locator('.cm-content')).toContainText('parallel schedule 0 0 1 1 0 1');
  await expect(page.getByText(/the machine hangs here/).first()).toBeVisible();
});
