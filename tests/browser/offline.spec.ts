// A published site: without its server, and across a new version.
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import sirv from 'sirv';
import { listFilesInWorker } from '../../cli/site-files.ts';
import { LESSON, mmscope } from '../support/cli.ts';
import { PAGES, visit } from './pages.ts';
import { test as base, button, sentence, stepOn } from './support.ts';

const PREFIX = '/~prof/os%20101/';
const INSTALLING = { polling: 50, timeout: 60_000 };

/** As GitHub Pages does, it serves under a path, and lets browsers reuse each file for ten minutes. */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  published: async ({}, use, info) => {
    const [course, site] = [info.outputPath('course'), info.outputPath('site')];
    mkdirSync(course);
    writeFileSync(join(course, 'première leçon.md'), LESSON);
    expect(mmscope(['site', course, '-o', site]).status).toBe(0);
    const files = sirv(site, { dev: true, etag: true });
    const server = createServer((request, response) => {
      if (!published.reachable) return request.destroy();
      if (!request.url.startsWith(PREFIX)) return response.writeHead(404).end();
      request.url = request.url.slice(PREFIX.length - 1);
      response.setHeader('Cache-Control', 'max-age=600');
      files(request, response, () => {
        response.writeHead(published.statusIfMissing, { 'Content-Type': 'text/html' }).end('None');
      });
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    // Chromium takes this name for the loopback address and trusts it, but the app sees a host like any other.
    const url = `http://course.localhost:${server.address().port}${PREFIX}`;
    const published = { site, url, reachable: true, statusIfMissing: 404 };
    await use(published);
    server.close().closeAllConnections();
  },
  baseURL: ({ published }, use) => use(published.url),
});
test.use({ serviceWorkers: 'allow' });

/** Gives every script a new name, as a release may, and takes the old ones off the server. */
function release(site) {
  const assets = readdirSync(join(site, 'assets')).map((name) => `assets/${name}`);
  const renamed = (text) => text.replace(/(-[\w-]{8})\.js\b/g, '$1-new.js');
  for (const path of ['index.html', ...assets.filter((it) => it.endsWith('.js'))]) {
    const text = readFileSync(join(site, path), 'utf8');
    rmSync(join(site, path));
    writeFileSync(join(site, renamed(path)), renamed(text));
  }
  listFilesInWorker(site);
}

async function disconnect(page, published) {
  published.reachable = false;
  const session = await page.context().newCDPSession(page);
  await session.send('Network.clearBrowserCache');
}

const scriptOf = (page) => page.locator('script[type=module]').getAttribute('src');
const keptFiles = (page) =>
  page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    const paths = (await cache.keys()).map(({ url }) => new URL(url).pathname);
    return paths.map((it) => decodeURIComponent(it.slice(location.pathname.length))).sort();
  });
const filesIn = (site) =>
  readdirSync(site, { recursive: true })
    .filter((it) => it.includes('.') && it !== 'sw.js')
    .sort();

test('one visit keeps the whole site, and a new version disturbs no tab and loses no work', async ({
  page,
  context,
  published,
}) => {
  test.slow();
  await test.step('one visit, to one page', async () => {
    await visit(page, ...PAGES['the front page']);
    await page.waitForFunction(() => navigator.serviceWorker.controller, null, INSTALLING);
    expect(await keptFiles(page)).toEqual(filesIn(published.site));
  });

  await test.step('offline, in the same tab and after a reload', async () => {
    await disconnect(page, published);
    await visit(page, 'lessons/swap-and-oom');
    await page.reload();
    await stepOn(page);
    await visit(page, 'lessons/première leçon');
    await expect(page.getByRole('main')).toContainText('An introduction.');
    await visit(page, ...PAGES['a finished benchmark']);
    await visit(page, ...PAGES.practice);
    await page.locator('main input[type=text]').first().fill('0');
    await button(page, 'Check').click();
    await expect(button(page, 'Next step')).toBeVisible();
    await visit(page, 'playground', '.cm-line');
    await page.locator('.cm-content').fill('spawn unsent');
    await expect(page.locator('.stage')).toContainText('unsent');
  });

  published.reachable = true;
  const later = await context.newPage();

  await test.step("online, the instructor's edit shows at once", async () => {
    await visit(later, 'lessons/première leçon');
    const edited = LESSON.replace('An introduction.', 'Second thoughts.');
    writeFileSync(join(published.site, 'folder/première leçon.md'), edited);
    await visit(later, ...PAGES['the glossary']);
    await visit(later, 'lessons/première leçon');
    await expect(later.getByRole('main')).toContainText('Second thoughts.');
  });

  await test.step('a release reaches the next page that is opened', async () => {
    await page.evaluate(() =>
      navigator.serviceWorker.addEventListener('controllerchange', () => {
        window.hasNewWorker = true;
      }),
    );
    release(published.site);
    await later.goto('about:blank');
    await later.goto('#/glossary');
    expect(await scriptOf(later)).toContain('-new.js');
    await page.waitForFunction(() => window.hasNewWorker, null, INSTALLING);
    await later.reload();
  });

  await test.step('the old tab goes on, and loads parts that the server has no more', async () => {
    await expect(page.locator('.cm-content')).toHaveText('spawn unsent');
    await visit(page, ...PAGES['replaying a trace']);
    await button(page, 'Replay this').click();
    await expect(sentence(page).first()).toContainText('Finished');
    expect(await scriptOf(page)).not.toContain('-new.js');
  });

  await test.step('once it has closed, only the new version is kept, and it has the work', async () => {
    await page.close();
    await later.goto('about:blank');
    await disconnect(later, published);
    await later.goto('#/playground');
    await expect(later.locator('.cm-content')).toHaveText('spawn unsent');
    expect(await scriptOf(later)).toContain('-new.js');
    await expect.poll(() => keptFiles(later)).toEqual(filesIn(published.site));
    await visit(later, 'lessons/première leçon');
    await expect(later.getByRole('main')).toContainText('Second thoughts.');
  });
});

test("a host's page for a missing file is not kept as that file", async ({ page, published }) => {
  published.statusIfMissing = 200;
  const [first] = filesIn(published.site);
  rmSync(join(published.site, first));
  await page.goto('licences.txt');
  const state = await page.evaluate(async () => {
    const { installing } = await navigator.serviceWorker.register('sw.js');
    await new Promise((resolve) => installing.addEventListener('statechange', resolve));
    return installing.state;
  });
  expect(state).toBe('redundant');
});

test("no worker is installed from another page's figures, or on localhost", async ({
  page,
  published,
}) => {
  expect(readFileSync('dist/mmscope.js', 'utf8').includes('serviceWorker')).toBe(false);
  writeFileSync(join(published.site, 'notes.html'), '<iframe src="./#/glossary"></iframe>');
  await page.clock.install();
  await page.addInitScript(() => {
    ServiceWorkerContainer.prototype.register = async () => {
      top.registered = true;
    };
  });
  async function registers(url) {
    await page.goto(url);
    await expect(page.frames().at(-1).locator('main h1')).toBeVisible();
    await page.waitForLoadState('networkidle');
    // The app waits for longer, the later it started, and this clock runs on from page to page.
    await page.clock.fastForward(Math.ceil(await page.evaluate(() => performance.now())) + 5000);
    return page.evaluate(() => window.registered === true);
  }
  expect(await registers('notes.html')).toBe(false);
  expect(await registers(`${published.url.replace('course.', '')}#/glossary`)).toBe(false);
  expect(await registers('#/glossary')).toBe(true);
});
