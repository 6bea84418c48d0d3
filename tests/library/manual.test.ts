// The manual against the product: its links, the names that it lists, and the results that are quick to make.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { KIND_IDS } from '../../lib/exercise/index.ts';
import { VIEWS } from '../../lib/lesson/index.ts';
import { SETTING_NAMES } from '../../lib/scenario/index.ts';
import { readText } from '../../scripts/lib/files.ts';
import { PAGES, pagesOf } from '../../scripts/tables/pages.ts';
import { COUNTER_NAMES } from '../../wasm/index.ts';

const proseOf = (path) => readText(path).replace(/^(`{3,}).*?^\1/gms, '');

/** As GitHub makes them. */
const anchorsIn = (path) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksIn = (path) =>
  [...proseOf(path).matchAll(/\]\(([^\s):#]*)(?:#([^)]+))?\)/g)]
    .filter(([, file]) => file === '' || /[./]/.test(file))
    .map(([, file, anchor]) => [file ? posix.join(posix.dirname(path), file) : path, anchor]);

test('every link leads to a file, and to a heading in it', () => {
  const broken = ['README.md', 'CHANGELOG.md', ...PAGES].flatMap((path) =>
    linksIn(path)
      .filter(
        ([file, anchor]) => !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor)),
      )
      .map((link) => `${path}: ${link.join('#')}`),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  const listed = linksIn('README.md').map(([file]) => file);
  expect(PAGES.filter((path) => !listed.includes(path))).toEqual([]);
});

test.each([
  ['view', VIEWS, ['app']],
  ['setting', SETTING_NAMES, ['scenarios', 'teaching-machines']],
  ['counter', COUNTER_NAMES, ['cli']],
  ['kind of exercise', KIND_IDS, ['exercises']],
])('every %s is documented', (_, names, pages) => {
  const text = pages.map((page) => readText(`docs/${page}.md`)).join();
  expect(names.filter((name) => !text.includes(`\`${name}\``))).toEqual([]);
});

test.each(['recordings', 'search-steps'])('the figures of %s are fresh', async (source) => {
  const pages = await pagesOf(source);
  expect(pages).not.toEqual([]);
  for (const { old, fresh } of pages) expect(old, `run: npm run tables -- ${source}`).toBe(fresh);
});
