// Someone else's site: a plain static server with no special headers, under a sub-path.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import sirv from 'sirv';
import { test as base, sentence, stepTo } from './support.ts';

const PREFIX = '/~prof/os 101/';
const FOLDERS = {
  'site/': 'dist/site',
  'reveal/': 'node_modules/reveal.js/dist',
  'built/': 'build/recipes',
  'mmscope.js': 'dist',
  '': 'docs/recipes',
};

export const SCENARIO =
  'spawn parent\nparent: mmap heap 2p rw\nparent: write heap 7\nparent: fork child\nchild: write heap[0] 42\n';

function serve(request, response, pages) {
  const path = decodeURIComponent(request.url).slice(PREFIX.length);
  if (!decodeURIComponent(request.url).startsWith(PREFIX)) return response.writeHead(404).end();
  if (pages.has(path)) {
    // No charset, as on many a department's server.
    return response
      .writeHead(200, {
        'content-type': path.endsWith('.html') ? 'text/html' : 'application/octet-stream',
      })
      .end(pages.get(path));
  }
  const [start, folder] = Object.entries(FOLDERS).find(([it]) => path.startsWith(it));
  request.url = `/${start.endsWith('/') ? path.slice(start.length) : path}`;
  sirv(folder, { dev: true })(request, response);
}

export const test = base.extend({
  host: async ({ page }, use) => {
    const pages = new Map();
    const server = createServer((request, response) => serve(request, response, pages)).listen(
      0,
      '127.0.0.1',
    );
    await once(server, 'listening');
    const origin = `http://127.0.0.1:${server.address().port}`;
    const url = (path) => new URL(PREFIX + path, origin).href;
    // Whatever a recipe would fetch from the internet must not matter.
    await page.route(
      (it) => it.protocol.startsWith('http') && !['127.0.0.1', 'localhost'].includes(it.hostname),
      (route) => route.abort(),
    );
    await use({
      url,
      put: (path, contents) => pages.set(path, contents),
      async show(body, script = '<script src="mmscope.js"></script>') {
        pages.set(
          'page.html',
          `<!doctype html><html lang="en"><title>Notes</title>${script}<body>${body}`,
        );
        await page.goto(url('page.html'));
      },
    });
    server.close().closeAllConnections();
  },
});

/** The figure comes alive, and steps as far as some words. */
export async function expectWorks(figure, words) {
  await figure.scrollIntoViewIfNeeded();
  await expect(sentence(figure)).not.toBeEmpty();
  await stepTo(figure, words);
  await expect(figure.getByRole('button', { name: 'Process parent' })).toBeVisible();
}

export async function expectLessonAndScenario(page) {
  await expectWorks(page.locator('mm-scope').first(), 'calls fork');
  await expectWorks(page.locator('mm-scope').last(), 'so both now hold 7');
}
