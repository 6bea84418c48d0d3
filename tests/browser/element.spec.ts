import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { VIEWS } from '../../lib/lesson/lesson.ts';
import { expectWorks, SCENARIO, test } from './host.ts';
import { button, sentence, stepOn, violations } from './support.ts';

const LESSON = '<mm-scope lesson="fork-and-cow"></mm-scope>';
const scenario = (attributes = '') => `<mm-scope ${attributes}>${SCENARIO}</mm-scope>`;

test('several figures keep their own places, and the script may load twice', async ({
  page,
  host,
}) => {
  await host.show(`${scenario()}<script src="mmscope.js"></script>${scenario()}`);
  const [first, second] = await page.locator('mm-scope').all();
  await expectWorks(first, 'calls mmap');
  await expect(sentence(second)).toContainText('starts with no processes');
});

test('src loads a scenario or a lesson, however it was saved', async ({ page, host }) => {
  host.put('a.scn', Buffer.from(`\uFEFF${SCENARIO.replaceAll('\n', '\r\n')}`, 'utf16le'));
  host.put(
    'b.md',
    readFileSync('lessons/fork-and-cow.md', 'utf8').replace('title: Fork', 'title: Our fork'),
  );
  await host.show('<mm-scope src="a.scn"></mm-scope><mm-scope src="b.md"></mm-scope>');
  await expectWorks(page.locator('mm-scope').first(), 'calls mmap');
  await expectWorks(page.locator('mm-scope').last(), 'calls fork');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Our fork and copy-on-write');
});

test('attributes choose the views, settings, range and theme, and may change later', async ({
  page,
  host,
}) => {
  await host.show(
    scenario('views="tlb" settings="ram=1M" from="5:page_fault" to="5:page_copied" theme="dark"'),
  );
  await expect(sentence(page)).toContainText('raises a page fault');
  await expect(button(page, 'Previous step')).toBeDisabled();
  await expect(page.locator('.stage')).toContainText('TLB');
  await expect(page.locator('.stage')).toContainText('242 frames free');
  await expect(page.locator('.mmscope')).toHaveCSS('background-color', 'rgb(20, 24, 30)');
  await button(page, 'Go to the end').click();
  await expect(sentence(page)).toContainText('copies frame');

  await page.locator('mm-scope').evaluate((it) => {
    it.setAttribute('theme', 'light');
    it.setAttribute('views', 'anon_vmas');
  });
  await expect(button(page, /^anon_vma B/)).toBeVisible();
  await expect(page.locator('.mmscope')).toHaveCSS('background-color', 'rgb(253, 252, 249)');
  await expect(sentence(page)).toContainText('copies frame');
  await page.locator('mm-scope').evaluate((it) => it.setAttribute('lesson', 'tlb'));
  await expect(page.getByRole('heading', { level: 1 })).toContainText('The TLB');
});

test('it starts when scrolled into view, and takes neither the focus nor the scroll', async ({
  page,
  host,
}) => {
  await host.show(
    `<input autofocus aria-label="Notes"><div style="height: 4000px"></div>${LESSON}<div style="height: 4000px"></div>`,
  );
  await expect(page.getByLabel('Notes')).toBeFocused();
  await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 300))),
  );
  expect(page.workers()).toEqual([]);
  await expect(sentence(page)).toHaveCount(0);

  await page.evaluate(() => scrollTo(0, 3300)); // only its top edge shows
  await expect(sentence(page)).not.toBeEmpty();
  await page.locator('mm-scope').evaluate((it) => it.seek('6:page_copied'));
  await expect(page.locator('.source-line.lit')).toContainText('page->value = old->value');
  await expect(page.getByLabel('Notes')).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(3300);
});

test('removing it ends its worker and its listeners, and moving it keeps its place', async ({
  page,
  host,
}) => {
  await host.show(`${scenario('keys="page"')}<div id="elsewhere"></div>`);
  await expectWorks(page.locator('mm-scope'), 'calls mmap');
  const figure = await page.locator('mm-scope').elementHandle();
  await figure.evaluate((it) => it.remove());
  await expect.poll(() => page.workers().length).toBe(0);
  const taken = () =>
    !document.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', cancelable: true }));
  expect(await page.evaluate(taken)).toBe(false);

  await figure.evaluate((it) => document.querySelector('#elsewhere').append(it));
  await expect(sentence(page)).toContainText('calls mmap');
  expect(await page.evaluate(taken)).toBe(true);

  const afterMove = await figure.evaluate(async (it) => {
    document.body.append(it);
    await it.start();
    it.seek('5:page_fault');
    return it.position;
  });
  expect(afterMove).toBe('5:page_fault');
});

test("a homework's link sets the same homework", async ({ page, host }) => {
  await host.show(
    '<mm-scope link="https://example.org/os/#/exercises?seed=a&kinds=faults,copy&count=3"></mm-scope>',
  );
  const state = await page.locator('mm-scope').evaluate(
    (it) =>
      new Promise((resolve, reject) => {
        it.addEventListener('mmscope-score', ({ detail }) => resolve(detail.state));
        it.setAttribute('count', '4');
        it.start().catch(reject);
      }),
  );
  expect(state).toMatchObject({ seed: 'a', kinds: ['faults', 'copy'], count: 4 });
  await expect(page.locator('mm-scope')).not.toContainText('means nothing');
});

test('the API drives it, and events report each step', async ({ page, host }) => {
  await host.show('<div style="height: 4000px"></div>');
  const seen = await page.evaluate(async (text) => {
    const figure = Object.assign(document.createElement('mm-scope'), { textContent: text });
    const log = [];
    for (const name of ['ready', 'step'])
      document.addEventListener(`mmscope-${name}`, ({ detail }) =>
        log.push([name, detail.position]),
      );
    const stepped = () =>
      new Promise((resolve) =>
        figure.addEventListener('mmscope-step', ({ detail }) => resolve(detail), { once: true }),
      );
    document.body.append(figure);
    await figure.start();
    figure.seek('3:page_fault:2');
    const detail = await stepped();
    figure.next();
    figure.next();
    figure.previous();
    const position = figure.position;
    await stepped();
    figure.play();
    while (figure.position === position) await stepped();
    figure.pause();
    return { log: log.slice(0, 3), detail, position, played: figure.position };
  }, SCENARIO);
  expect(seen).toEqual({
    log: [
      ['ready', '0'],
      ['step', '0'],
      ['step', '3:page_fault:2'],
    ],
    detail: {
      position: '3:page_fault:2',
      step: 13,
      lastStep: 34,
      sentence: expect.stringContaining('heap[1] empty'),
    },
    position: '3:fault_allowed:2',
    played: '3:frame_cleared:2',
  });
  await expect(button(page, 'Play')).toBeVisible();
});

test('without the focus it leaves every key to the page', async ({ page, host }) => {
  await host.show(
    `${LESSON}<script>heard = []; onkeydown = (event) => heard.push(event.key + (event.defaultPrevented ? '!' : ''))</script>`,
  );
  await expect(sentence(page)).not.toBeEmpty();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('slider')).toHaveValue('0');
  await page.locator('.stage').click({ position: { x: 5, y: 5 } });
  for (const key of ['ArrowRight', 'PageDown', 'Space', 'f', 'Escape'])
    await page.keyboard.press(key);
  await expect(page.getByRole('slider')).toHaveValue('1');
  expect(await page.evaluate(() => heard)).toEqual(['ArrowRight', 'PageDown', ' ', 'f', 'Escape']);
});

const BAD = [
  [
    '<mm-scope lesson="fork-and-caw"></mm-scope>',
    'No lesson is named "fork-and-caw"; did you mean "fork-and-cow"?',
  ],
  ['<mm-scope src="absent.scn"></mm-scope>', 'Could not load absent.scn: the server answered 404'],
  ['<mm-scope src="down.scn"></mm-scope>', 'the server cannot be reached'],
  ['<mm-scope src="plain.html"></mm-scope>', 'it is a web page'],
  [
    '<mm-scope>\nspawn p\np: frok &lt;img src=x&gt;\n</mm-scope>',
    'Line 2, column 4: expected a command, not "frok"',
  ],
  ['<mm-scope link="#/playground?s=1.q1YqTk7NSy"></mm-scope>', 'This link is cut off'],
  ['<mm-scope></mm-scope>', 'no lesson, no src and no scenario'],
  [
    scenario('views="anon_vma"'),
    `views: expected ${VIEWS.slice(0, -1).join(', ')} or source, not "anon_vma"`,
  ],
  [scenario('settings="rma=1M"'), 'did you mean "ram"?'],
  [scenario('from="9"'), 'from: there is no command 9; this runs 5 commands'],
];

test('bad input gets a message in its own figure, and the others work', async ({ page, host }) => {
  await page.route('**/down.scn', (route) => route.abort());
  const listen =
    '<script>errors = []; addEventListener("mmscope-error", ({ detail }) => errors.push(detail.message))</script>';
  await host.show(listen + BAD.map(([html]) => html).join('') + LESSON);
  for (const [index, [, message]] of BAD.entries()) {
    const figure = page.locator('mm-scope').nth(index);
    await figure.scrollIntoViewIfNeeded();
    await expect(figure.getByRole('alert')).toContainText(message);
  }
  await expectWorks(page.locator('mm-scope').last(), 'calls fork');
  expect(await page.evaluate(() => errors.length)).toBe(BAD.length);
  const failure = await page
    .locator('mm-scope')
    .first()
    .evaluate((it) => it.start().catch(({ message }) => message));
  expect(failure).toContain('No lesson is named');
});

test('where Worker throws, it runs in the page, and a runaway can still be cancelled', async ({
  page,
  host,
}) => {
  await page.addInitScript(() => Object.assign(window, { Worker: undefined }));
  await host.show(
    `<mm-scope>repeat 9000\nspawn p\np: exit\nrepeat 1000000\nend\nend</mm-scope>${scenario()}`,
  );
  await button(page, 'Cancel').click();
  await expect(page.getByRole('alert')).toContainText('cancelled');
  await expectWorks(page.locator('mm-scope').last(), 'calls mmap');
});

test('where WebAssembly is blocked, it says what to allow', async ({ page, host }) => {
  await host.show(
    LESSON,
    `<meta http-equiv="Content-Security-Policy" content="script-src 'self'"><script src="mmscope.js"></script>`,
  );
  await expect(page.getByRole('alert')).toContainText("'wasm-unsafe-eval'");
});

const HOSTILE = `<style>
  html { font-size: 40px }
  * { color: red !important; font: italic 900 31px/3 cursive !important; letter-spacing: 5px !important;
    word-spacing: 9px !important; text-transform: uppercase !important; text-align: right !important;
    text-indent: 40px !important; text-decoration: line-through !important; text-shadow: 2px 2px lime !important;
    direction: rtl !important; white-space: pre !important; fill: red !important; stroke: lime !important;
    stroke-width: 9px !important; stroke-dasharray: 2 !important; list-style: square !important;
    box-sizing: content-box !important; color-scheme: dark !important; cursor: wait !important; pointer-events: none !important;
    --ink: red !important; --paper: lime !important; --hue: red !important; --mono: cursive !important }
  *::first-letter, *::first-line { font-size: 90px !important }
  div, p, button, svg, text, rect, .stage, .mmscope, .mount { display: none !important }
</style>`;

test('hostile CSS on the page changes nothing inside the figure', async ({ page, host }) => {
  async function photograph(styles) {
    const place = 'position: absolute; top: 0; left: 0; width: 1000px';
    await host.show(
      `${styles}<mm-scope style="${place}" lesson="fork-and-cow" at="9:anon_vma_new"></mm-scope>`,
    );
    await expect(page.locator('.source-line.lit')).toBeVisible();
    await expect(page.locator('.stage:not(.moving)')).toBeVisible();
    // The rounded corners show the page behind, so they are left out.
    const { height } = await page.locator('.mmscope').boundingBox();
    return page.screenshot({ clip: { x: 8, y: 8, width: 984, height: height - 16 } });
  }
  expect((await photograph(HOSTILE)).equals(await photograph(''))).toBe(true);
  await photograph(HOSTILE);
  await stepOn(page);
});

test('a screen reader hears every step, even one whose sentence repeats', async ({
  page,
  host,
}) => {
  await host.show(
    '<main><h1>Notes</h1><mm-scope from="3">spawn p\np: mmap h 1p r\nrepeat 3\np: munmap h[0:0]\nend</mm-scope></main>',
  );
  await expect(sentence(page)).not.toBeEmpty();
  const region = await sentence(page).elementHandle();
  const heard = [await region.textContent()];
  for (let turn = 0; turn < 5; turn++) {
    await stepOn(page);
    heard.push(await region.textContent());
  }
  expect(new Set(heard).size).toBe(6);
  expect(await region.evaluate((it) => it.isConnected)).toBe(true);
  expect(await violations(page)).toEqual([]);
});

function lowestContrast(stage) {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  function luminance(colour) {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(
      (it) => ((it / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  }
  const ratio = (a, b) =>
    Math.max(luminance(a), luminance(b)) / Math.min(luminance(a), luminance(b));
  const paper = getComputedStyle(stage.closest('.mmscope')).backgroundColor;
  const lines = [...stage.querySelectorAll('.shaft, .halo-rim, .node:not(.band) .body')];
  const words = [...stage.querySelectorAll(':is(.page, .frame, .link) text:not(.page-name)')];
  const behind = (text) => getComputedStyle(text.closest('.node').querySelector('.body')).fill;
  return {
    lines: Math.min(...lines.map((it) => ratio(getComputedStyle(it).stroke, paper))),
    words: Math.min(...words.map((it) => ratio(getComputedStyle(it).fill, behind(it)))),
  };
}

for (const theme of ['light', 'dark']) {
  test(`in the ${theme} theme, every line and word is strong enough for a projector`, async ({
    page,
    host,
  }) => {
    await page.setViewportSize({ width: 2400, height: 900 });
    for (const first of [0, 3]) {
      const others = `repeat ${first}\nspawn x\nx: exit\nend\n`; // to reach the other three colours
      await host.show(
        `<mm-scope theme="${theme}" views="anon_vmas" at="${2 * first + 6}:access_done">${others}${SCENARIO.replace('child: write', 'child: fork g\ng: write')}</mm-scope>`,
      );
      await expect(sentence(page)).toContainText('goes into frame');
      const { lines, words } = await page.locator('.stage').evaluate(lowestContrast);
      expect(lines).toBeGreaterThan(3);
      expect(words).toBeGreaterThan(4.5);
    }
  });
}
