// The pages in docs/recipes/ that need no Python.
import { cpSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { expectLessonAndScenario, expectWorks, test } from './host.ts';
import { button, sentence, stepOn } from './support.ts';

test('plain HTML needs the one script and nothing else', async ({ page, host }) => {
  const requests = [];
  page.on('request', (request) => request.url().startsWith('http') && requests.push(request.url()));
  await page.goto(host.url('plain.html'));
  await expectLessonAndScenario(page);
  expect(requests).toEqual([host.url('plain.html'), host.url('mmscope.js')]);
  expect(
    await page.evaluate(() => [document.cookie, localStorage.length, sessionStorage.length]),
  ).toEqual(['', 0, 0]);
});

test('plain HTML from file://', async ({ page }, info) => {
  cpSync('docs/recipes/plain.html', info.outputPath('plain.html'));
  cpSync('dist/mmscope.js', info.outputPath('mmscope.js'));
  await page.goto(pathToFileURL(info.outputPath('plain.html')).href);
  await expectLessonAndScenario(page);
});

test('a sandboxed iframe works, and follows the height of its figure', async ({ page, host }) => {
  await page.goto(host.url('iframe.html'));
  const figure = page.frameLocator('iframe').locator('mm-scope');
  await expectWorks(figure, 'calls fork');
  const heightOf = async (locator) => Math.ceil((await locator.boundingBox()).height);
  const mismatch = async () => (await heightOf(page.locator('iframe'))) - (await heightOf(figure));
  const before = await heightOf(figure);
  await expect.poll(mismatch).toBe(0);
  await button(figure, /Part 6/).click();
  await button(figure, 'Next step').click();
  await expect.poll(() => heightOf(figure)).toBeGreaterThan(before);
  await expect.poll(mismatch).toBe(0);
});

test('the whole site works under a sub-path', async ({ page, host }) => {
  await page.goto(host.url('site/#/playground'));
  await expect(sentence(page)).toContainText('parent has written 7');
  await expect(page.locator('.source-line.lit')).toBeVisible();
  await button(page, 'Embed').click();
  await expect(sentence(page.frameLocator('iframe'))).toContainText('parent has written 7');
});

test('under a strict Content-Security-Policy it runs styled, without a worker', async ({
  page,
  host,
}) => {
  await page.goto(host.url('strict-csp.html'));
  await expectWorks(page.locator('mm-scope'), 'so both now hold 7');

  await expect(page.locator('.stage .frame .body').first()).toHaveCSS('fill', 'rgb(255, 255, 255)');
  expect(page.workers()).toEqual([]);
});

const slide = (page) => page.evaluate(() => Reveal.getIndices().h);

test('in reveal.js the slides keep their keys', async ({ page, host }) => {
  await page.goto(host.url('reveal.html'));
  await page.waitForFunction(() => Reveal.isReady());
  await page.keyboard.press('ArrowRight');
  await expect(sentence(page)).toContainText('child tries to write 42');
  await expect(button(page, 'Next step')).toBeInViewport({ ratio: 1 });

  // Once it has the focus, the arrows step it; past its end they turn the slide.
  await stepOn(page);
  for (let turn = 0; turn < 6; turn++) await page.keyboard.press('ArrowRight');
  await expect(sentence(page)).toContainText('1 copied page');
  expect(await slide(page)).toBe(1);
  await page.keyboard.press('ArrowRight');
  expect(await slide(page)).toBe(2);

  // A presenter's remote always turns the slide.
  await page.keyboard.press('PageUp');
  await button(page, 'Go to the start').click();
  await page.keyboard.press('PageDown');
  expect(await slide(page)).toBe(2);
});

test('an iframe in reveal.js hands the slide keys back', async ({ page, host }) => {
  const frame =
    '<iframe src="site/embed.html#lesson=fork-and-cow&guide=off&views=memory" width="900"></iframe>';
  await host.show(
    `<link rel="stylesheet" href="reveal/reveal.css"><div class="reveal"><div class="slides"><section>${frame}</section>
    <section>2</section><section>3</section></div></div><script>Reveal.initialize({ center: false })</script>`,
    '<script src="site/mmscope-frames.js"></script>'.repeat(2) +
      '<script src="reveal/reveal.js"></script>',
  );
  await expect(sentence(page.frameLocator('iframe'))).not.toBeEmpty();
  await stepOn(page.frameLocator('iframe'));
  await page.keyboard.press('PageDown');
  await expect.poll(() => slide(page)).toBe(1);
  await page.keyboard.press('PageDown');
  await expect.poll(() => slide(page)).toBe(2);
});
