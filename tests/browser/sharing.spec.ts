import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { packLink } from '../../lib/link/index.ts';
import { expectWorks, SCENARIO, test } from './host.ts';
import { button, open, sentence, stepOn, stepTo, violations } from './support.ts';

const editor = (page) => page.getByRole('textbox', { name: 'Scenario', exact: true });
const NASTY = `# </script><script>window.hacked = 1</script> </mm-scope> <!-- & "café"\n\n${SCENARIO}`;

async function typeAndSeek(page, text) {
  await open(page, 'playground');
  await editor(page).fill(text);
  await expect(button(page, 'Previous step')).toBeEnabled();
  await expect(page.getByText('Click a page or a process')).toBeVisible();
  await button(page, 'Go to the end').click();
  await expect(sentence(page)).toContainText('child has written 42');
  await button(page, 'Previous step').click();
  await expect(sentence(page)).toContainText('42 goes into frame');
}

async function downloaded(page, name, path) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  await file.saveAs(path);
  return path;
}

test('a share link opens the same scenario, views and step for someone else', async ({
  page,
  browser,
}) => {
  await typeAndSeek(page, NASTY);
  await page.getByLabel('TLB', { exact: true }).check();
  await button(page, 'Share').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  expect(link).toMatch(/#\/playground\?s=2\.[\w-]+$/);

  const other = await browser.newPage();
  await other.goto(link);
  await expect(sentence(other)).toContainText('42 goes into frame');
  await expect(editor(other)).toContainText('window.hacked = 1</script> </mm-scope> <!-- & "café"');
  await expect(other.getByLabel('TLB', { exact: true })).toBeChecked();
  await other.goto(link.slice(0, -30));
  await expect(other.getByRole('alert')).toContainText('This link is cut off');
  await other.getByRole('link', { name: 'Playground' }).click();
  await expect(editor(other)).toContainText('A process to play with');
  await other.close();
});

for (const { link, says } of JSON.parse(readFileSync('tests/released/links.json', 'utf8'))) {
  test(`a released link still opens at "${says}"`, async ({ page }) => {
    await page.goto(link);
    // What was an entry is now called a PTE.
    await expect(sentence(page)).toContainText(says.replace('entry', 'PTE'));
  });
}

test('what a released version left in storage is all still there', async ({ page }) => {
  const entries = JSON.parse(readFileSync('tests/released/storage.json', 'utf8'));
  await page.addInitScript((it) => Object.assign(localStorage, it), entries);
  await page.goto('#/');
  await expect(page.locator('.app')).toHaveClass(/theme-dark/);
  await expect(page.getByRole('link', { name: /✓ finished/ })).toContainText([
    'first page fault',
    'Three kinds',
  ]);
  await page.goto('#/exercises?seed=week3');
  await expect(page.locator('.exercise-score')).toContainText('1 of 6 right, 4 to go');
  await expect(page.getByLabel('Your name')).toHaveValue('Zoë');
  await page.goto('#/exercises?kinds=visits');
  await expect(page.getByText('3 of 5 right in this kind')).toBeVisible();
  await page.goto('#/playground');
  await expect(editor(page)).toContainText('# Zoë’s draft');
  await page.getByLabel('Examples').selectOption({ label: 'Yours, 2 back: spawn before' });
  await expect(editor(page)).toHaveText('spawn before');
});

test("following a link does not lose the reader's own scenario", async ({ page }) => {
  await typeAndSeek(page, `# mine\n${SCENARIO}`);
  await page.goto('#/playground?scenario=spawn+theirs&settings=ram%3D1M');
  await expect(page.locator('.stage')).toContainText('254 frames free');
  await button(page, 'Drop these settings').click();
  await expect(page.locator('.stage')).toContainText('16,382 frames free');
  await page.getByLabel('Examples').selectOption({ label: 'Your last scenario' });
  await expect(editor(page)).toContainText('# mine');
});

test('back, forward and reload keep the place, and steps add nothing to the history', async ({
  page,
}) => {
  await open(page, 'lessons/reverse-map');
  const entries = await page.evaluate(() => history.length);
  // More than a browser lets a page write to its address at once.
  for (let turn = 0; turn < 40; turn++)
    await page.keyboard.press(turn % 2 ? 'ArrowLeft' : 'ArrowRight');
  await stepTo(page, 'its own anon_vma C');
  await expect(page).toHaveURL(/reverse-map\?at=10:anon_vma_new$/);
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await page.reload();
  await expect(sentence(page)).toContainText('its own anon_vma C');

  await typeAndSeek(page, SCENARIO);
  await page.goBack();
  await expect(sentence(page)).toContainText('its own anon_vma C');
  await page.goForward();
  await expect(sentence(page)).toContainText('42 goes into frame');
  await page.reload();
  await expect(sentence(page)).toContainText('42 goes into frame');
});

for (const kind of ['One script', 'One script, copied to my site', 'An iframe']) {
  test(`the Embed dialog's snippet for "${kind}" gives what its preview showed`, async ({
    page,
    host,
  }) => {
    await typeAndSeek(page, NASTY);
    await button(page, 'Embed').click();
    const preview = page.frameLocator('iframe');
    await expect(sentence(preview)).toContainText('42 goes into frame');
    await button(preview, 'Previous step').click();
    await expect(sentence(preview)).toContainText('moves to the copy');
    await button(preview, 'Next step').click();
    await expect(sentence(preview)).toContainText('42 goes into frame');
    await button(page, 'The first').click();
    await expect(button(preview, 'Previous step')).toBeDisabled();
    await stepOn(preview);
    await button(page, 'The last').click();
    await page.getByLabel('Theme').selectOption('dark');
    await expect(preview.locator('.mmscope')).toHaveCSS('background-color', 'rgb(20, 24, 30)');
    await page.getByLabel('Embed as').selectOption({ label: kind });
    await host.show(await page.getByRole('textbox', { name: 'Snippet' }).inputValue(), '');

    const figure = kind === 'An iframe' ? page.frameLocator('iframe') : page;
    await expect(sentence(figure)).toContainText('42 goes into frame');
    await expect(button(figure, 'Previous step')).toBeDisabled();
    await expect(figure.locator('.mmscope')).toHaveCSS('background-color', 'rgb(20, 24, 30)');
    expect(await page.evaluate(() => window.hacked)).toBeUndefined();
  });
}

test('the dialogs copy, close with Escape, and pass axe', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(page, 'lessons/fork-and-cow');
  for (const [name, start] of [
    ['Share', 'http://localhost'],
    ['Embed', '<script src='],
  ]) {
    await button(page, name).click();
    await button(page, 'Copy').click();
    await expect(page.getByText('Copied.')).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(start);
    expect(await violations(page, 'iframe')).toEqual([]);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
});

test('a cut-off iframe address gets a message inside the frame', async ({ page }) => {
  await page.goto('embed.html#s=1.q1YqTk7NSy');
  await expect(page.getByRole('alert')).toContainText('This link is cut off');
});

test("the app's button gives one file that works offline", async ({ page, context }, info) => {
  await typeAndSeek(page, NASTY);
  await button(page, 'Share').click();
  const path = await downloaded(page, 'Download as one HTML file', info.outputPath('page.html'));
  await context.setOffline(true);
  await page.goto(pathToFileURL(path).href);
  await expect(sentence(page)).toContainText('42 goes into frame');
  await page.keyboard.press('PageDown');
  await expect(sentence(page)).toContainText('child has written 42');
  expect(await page.evaluate(() => window.hacked)).toBeUndefined();
});

for (const source of ['fork-and-cow', 'lessons/fork-and-cow.md', 'a scenario']) {
  test(`mmscope export of ${source} works offline`, async ({ page, context }, info) => {
    const [file, out] = [info.outputPath('<b>.scn'), info.outputPath('out.html')];
    writeFileSync(file, NASTY);
    execFileSync('node', [
      'dist/cli.js',
      'export',
      source === 'a scenario' ? file : source,
      '-o',
      out,
      '--from',
      '4',
      '--views',
      'anon_vmas',
    ]);
    await context.setOffline(true);
    await page.goto(pathToFileURL(out).href);
    await expect(page).toHaveTitle(source === 'a scenario' ? '<b>.scn' : 'Fork and copy-on-write');
    await expectWorks(page.locator('mm-scope'), 'its own anon_vma B');
    expect(await page.evaluate(() => window.hacked)).toBeUndefined();
  });
}

test('a step downloads as SVG and PNG, at rest and with its sentence', async ({ page }, info) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await open(page, 'lessons/fork-and-cow?at=6:page_copied');
  await button(page, 'Download this step').click();
  await page.keyboard.press('ArrowRight');
  await expect(sentence(page)).toContainText('moves to the copy');
  const svg = await downloaded(page, 'Download SVG', info.outputPath('step.svg'));
  await button(page, 'Download this step').click();
  const png = readFileSync(await downloaded(page, 'Download PNG', info.outputPath('step.png')));
  expect(readFileSync(svg, 'utf8')).toContain('@font-face{font-family:"mmscope text"');
  expect(readFileSync(svg, 'utf8')).not.toMatch(/var\(|color\(|class=|opacity="0\./);

  await page.goto(pathToFileURL(svg).href);
  await expect(page.locator('svg')).toContainText("child's PTE moves to the copy in frame 16");
  await expect(page.locator('rect[fill="#b14a0e"]')).toHaveCount(1); // the child's one writable PTE

  await page.goto('about:blank');
  const [width, colours] = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
      return [image.width, [0xff0e4ab1, 0xffb9681a].map((colour) => pixels.includes(colour))];
    },
    [...png],
  );
  expect([width, colours]).toEqual([1920, [true, true]]);
});

test('a download has both machines, with their titles, lanes and maps of frames', async ({
  page,
}, info) => {
  const scenario = 'spawn p\np: mmap h 9p rw\np: write h';
  await open(
    page,
    `playground?${packLink({ scenario, views: 'frames cpus', compare: 'rmap=pte_chain', at: '3:command_end' })}`,
  );
  await expect(page.locator('.frame-map').last()).toContainText('active anon 9');
  await button(page, 'Download this step').click();
  const svg = readFileSync(
    await downloaded(page, 'Download SVG', info.outputPath('both.svg')),
    'utf8',
  );
  expect(svg).toMatch(/A list of PTEs for each frame.*An anon_vma for each child/s);
  for (const part of [/>CPU 0</g, /<image /g, /active anon 9/g])
    expect(svg.match(part)).toHaveLength(2);
});
