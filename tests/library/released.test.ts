// What was made with a released version opens whole in every later one.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkLesson } from '../../lib/check/index.ts';
import { parseLesson } from '../../lib/lesson/index.ts';
import { parseSetup, readLink } from '../../lib/link/index.ts';
import { contentsOf } from '../support/released.ts';
import { run } from '../support/run.ts';

const read = (path) => readFileSync(`tests/released/${path}`, 'utf8');
const recordOf = (path) => JSON.parse(read(path.replace(/\w+$/, 'json')));
const filesIn = (folder) =>
  readdirSync(`tests/released/${folder}`)
    .filter((name) => !name.endsWith('.json'))
    .map((name) => `${folder}/${name}`);

test.each(filesIn('scenarios'))('%s gives the results that it did', async (path) => {
  const report = await run(read(path));
  // The order within a parallel block depends on costs, which a release may improve.
  report.results.sort((a, b) => a.line - b.line);
  const { settings, ...rest } = recordOf(path);
  // CHANGELOG.md has the upgrade step for this default.
  expect(report).toMatchObject({
    ...rest,
    settings: { ...settings, nr_requests: 128 },
    failures: [],
  });
});

test.each(filesIn('lessons'))('%s says what it did, and its marks hold', async (path) => {
  expect(contentsOf(parseLesson(read(path)))).toMatchObject(recordOf(path));
  expect(await checkLesson(read(path))).toMatchObject({ failures: [], unverified: [] });
});

test.each(recordOf('packed-links.json'))(
  'link %# holds all that it did',
  ({ link, attributes }) => {
    const found = readLink(link.slice(link.indexOf('s=')));
    expect(found).toEqual(attributes);
    expect(() => parseSetup(found)).not.toThrow();
  },
);
