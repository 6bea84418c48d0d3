// Whatever the browser refuses, the reader is told plainly and keeps their work.
import { expect } from '@playwright/test';
import { packLink } from '../../lib/link/index.ts';
import { SCENARIO, test } from './host.ts';
import { button, open, sentence } from './support.ts';

const editor = (page) => page.getByRole('textbox', { name: 'Scenario', exact: true });
const choose = (page, label) => page.getByLabel('Examples').selectOption({ label });
const MINE = '# mine\nspawn me';

async function typeMine(page) {
  await open(page, 'playground');
  await editor(page).fill(MINE);
  await expect(sentence(page)).toContainText('creates me');
}

async function expectPlain(scope, words) {
  await expect(scope.getByRole('alert').filter({ hasText: words }).first()).toBeVisible();
  await expect(scope.getByRole('alert').filter({ hasText: 'bug' })).toHaveCount(0);
}

test('a scenario outlives an edited link, an example and a reload', async ({ page }) => {
  await typeMine(page);
  await page.goto('#/playground?scenario=spawn+theirs');
  await expect(editor(page)).toHaveText('spawn theirs');
  await editor(page).fill('spawn changed');
  await choose(page, 'A server with 1000 children');
  await page.reload();
  await choose(page, 'Your last scenario');
  await expect(editor(page)).toHaveText('spawn changed');
  await choose(page, 'Your last scenario');
  await expect(editor(page)).toContainText('# mine');
});

test('with storage blocked, it says so, and a scenario lasts as long as the tab', async ({
  page,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('denied', 'SecurityError');
      },
    }),
  );
  await typeMine(page);
  await expectPlain(page, 'only until you close this tab');
  await choose(page, 'A server with 1000 children');
  await page.getByRole('link', { name: 'Benchmarks' }).click();
  await expect(page).toHaveTitle(/Benchmarks/);
  await page.reload();
  await page.getByRole('link', { name: 'Playground' }).click();
  await choose(page, 'Your last scenario');
  await expect(editor(page)).toContainText('# mine');
});

test('with storage full, the stored scenario is not given up for a shorter one', async ({
  page,
}) => {
  await page.goto('#/playground?scenario=spawn+theirs');
  await page.evaluate((mine) => {
    localStorage.setItem('mmscope.playground', mine);
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size);
      } catch {}
    }
  }, MINE);
  await editor(page).fill('spawn a');
  await expectPlain(page, 'blocked or full');
  expect(await page.evaluate(() => localStorage['mmscope.playground'])).toBe(MINE);
  await page.reload();
  await expect(editor(page)).toHaveText('spawn a');
});

test('a linked scenario too long for the address outlives a reload', async ({ page }) => {
  await open(page, `playground?${packLink({ scenario: `${MINE}\n${'# …\n'.repeat(30_000)}` })}`);
  await page.reload();
  await expect(editor(page)).toContainText('# mine');
});

test('short of memory, or with its worker gone, the playground says so and goes on', async ({
  page,
}) => {
  await page.clock.install();
  await open(page, 'playground');
  await page.workers()[0].evaluate(() => {
    WebAssembly.instantiate = async () => new ArrayBuffer(2 ** 52);
  });
  await editor(page).fill(MINE);
  await expectPlain(page, 'ran out of memory');

  await page.reload();
  await expect(sentence(page)).not.toBeEmpty();
  await editor(page).fill('repeat 1000000000\nend');
  await expect(button(page, 'Cancel')).toBeVisible();
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent('close'), worker.evaluate(() => setTimeout(close))]);
  await page.clock.runFor(32_000);
  await expectPlain(page, 'stopped answering');
  await editor(page).fill('spawn again');
  await expect(sentence(page)).toContainText('creates again');
});

test('with workers blocked, the app runs in the page, or says that it could not fetch that', async ({
  page,
}) => {
  await page.route('**/worker-*.js', (route) => route.abort());
  await page.route('**/take-snapshot-*.js', (route) => route.abort(), { times: 1 });
  await page.goto('#/lessons/fork-and-cow');
  await expectPlain(page, 'could not be fetched');
  await page.reload();
  await expect(sentence(page)).not.toBeEmpty();
});

test('a part that cannot be fetched leaves the rest of the page working', async ({ page }) => {
  await page.route('**/Listing-*.js', (route) => route.abort());
  await typeMine(page);
  await expectPlain(page, 'could not be fetched');
  await expect(editor(page)).toContainText('# mine');
  await expect(button(page, 'Next step')).toBeVisible();
});

test('a bug in the picture leaves the editor, and the next run draws again', async ({ page }) => {
  await page.addInitScript(() => {
    const { observe } = ResizeObserver.prototype;
    ResizeObserver.prototype.observe = function (element) {
      if (!window.mended && !element.closest('.bench')) throw new Error('broken');
      observe.call(this, element);
    };
  });
  await page.goto('#/playground');
  await expect(page.getByRole('alert')).toContainText('mmscope has hit a bug (broken)');
  await page.evaluate(() => Object.assign(window, { mended: true }));
  await editor(page).fill(MINE);
  await expect(sentence(page)).toContainText('creates me');
});

test('embedded figures and exercises say what went wrong, each in its own place', async ({
  page,
  host,
}) => {
  await page.addInitScript(() => {
    window.Worker = undefined;
    WebAssembly.instantiate = async () => {
      throw new RangeError('WebAssembly.instantiate(): Out of memory: Cannot allocate Wasm memory');
    };
  });
  await host.show(
    `<mm-scope>${SCENARIO}</mm-scope><mm-scope exercises="all"></mm-scope><mm-scope link="#s=3.~"></mm-scope>`,
  );
  for (const [index, words] of [
    'ran out of memory',
    'ran out of memory',
    'newer version',
  ].entries()) {
    await page.locator('mm-scope').nth(index).scrollIntoViewIfNeeded();
    await expectPlain(page.locator('mm-scope').nth(index), words);
  }
});

test("markup in a lesson's words, a file's name, a seed or a link stays text", async ({ page }) => {
  const markup = '<img src=x onerror=hacked=1>';
  const escaped = markup.replace('<', '&lt;');
  const lesson = `---\ntitle: ${markup}\naims: ["${markup}"]\nneeds: ["${markup}"]\nera: ${markup}\n---\n${escaped} \`${markup}\` [a](https://example.org/"${escaped.replaceAll(' ', '/')})\n## ${escaped}\n\`\`\`scenario\nspawn p # ${markup}\n\`\`\``;
  async function expectText() {
    await expect(page.getByRole('main')).toContainText(markup);
    await expect(page.locator('main img')).toHaveCount(0);
  }
  await page.goto('#/open');
  await page.locator('[type=file]').setInputFiles({
    name: `${markup}.md`,
    mimeType: 'text/markdown',
    buffer: Buffer.from(lesson),
  });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup);
  await expectText();
  for (const [route, heading] of [
    ['exercises?seed=', 'Question 1'],
    ['lessons/', 'No lesson'],
    ['open?src=', 'Could not load'],
  ]) {
    await page.goto(`#/${route}${encodeURIComponent(markup)}`);
    await expect(page.getByRole('main')).toContainText(heading);
    await expectText();
  }
});
