import { expect, test } from 'vitest';
import { mmscope } from '../support/cli.ts';

const trace = (options, input) => mmscope(['trace', '-', ...options.split(' ')], input);

test('trace prints the guess and the misses, or JSON', () => {
  const string = '1,2,3,4,1,2,5,1,2,3,4,5';
  expect(trace('--policy fifo --frames 16KiB', string).stdout).toBe(
    'Read as page numbers, in decimal.\nIf they are addresses, choose --format addresses.\nThe pages are 1, 2, 3, 4, 1, 2, 5, 1, …\n12 references to 5 pages.\nFIFO with 4 frames: 10 misses (83.3%).\n',
  );
  expect(JSON.parse(trace('--policy opt --frames 3 --json', string).stdout)).toMatchObject({
    format: 'pages',
    references: 12,
    misses: 7,
  });
});

test.each([
  ['--policy lru --frames 2', '0x1000', '-:1:1: are these page numbers or addresses?'],
  ['--policy lru --frames 2 --format lackey', '1 2', '-:1:1: expected a line such as'],
  ['--policy lru --frames 0', '1', 'expected from 1'],
  ['--policy lru --frames 2 --mapped', '1', 'only for --policy linux'],
])('trace %s exits 2 on %j', (options, input, words) => {
  const { status, stderr } = trace(options, input);
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
});

const ofCase = (name, options) =>
  mmscope([
    'trace',
    `tests/cases/traces/${name}`,
    '--policy',
    'lru',
    '--frames',
    '2',
    '--json',
    ...(options.match(/\S+/g) ?? []),
  ]);

test.each([
  ['time-and-page.csv', '', [3, 1, 1], 'column "page"'],
  ['blocks.csv', '--column lbn', [4, 3, 3], '9001, 9002, 9001, 7005'],
  ['quoted.csv', '--frames 3', [20, 6, 12], '7, 0, 1, 2, 0, 3, 0, 4, …'],
  ['pages-rw.txt', '--format pages --frames 3', [12, 5, 10], '1, 2, 3'],
  ['decimal-rw.trace', '--base 10', [4, 1, 1], 'decimal'],
  ['dinero.din', '', [6, 3, 3], 'Dinero'],
  ['pin.out', '', [3, 2, 2], 'Pin'],
  ['no-sizes.ref', '', [5, 3, 4], 'lackey'],
  [
    'small-pages.txt',
    '--format addresses --page-size 256 --policy fifo --frames 512B',
    [5, 3, 4],
    '4, 4, 19, 35, 4',
  ],
  ['list.txt', '', [6, 5, 6], '7, 0, 1'],
  ['letters.txt', '--frames 3', [12, 5, 10], 'A, B, C'],
  ['pid-and-page.txt', '--column 2 --process-column 1 --frames 3', [8, 5, 6], '41:1, 41:2, 57:1'],
  ['numbers-above.txt', '--skip 4 --frames 3', [8, 4, 6], '5, 6, 7'],
  ['label-and-pages.txt', '', [4, 4, 4], '7, 0, 1, 2'],
  ['decimal-addresses.txt', '', [7, 7, 7], '--format addresses'],
])('%s %s has %j references, pages and misses', (name, options, counts, note) => {
  const { references, pages, misses, notes } = JSON.parse(ofCase(name, options).stdout);
  expect([references, pages, misses]).toEqual(counts);
  expect(notes.join('\n')).toContain(note);
});

test.each([
  ['blocks.csv', '--column'],
  ['pages-rw.txt', '--format pages'],
  ['decimal-rw.trace', '--base 10'],
  ['pid-and-page.txt', '--process-column'],
  ['numbers-above.txt', '--skip 4'],
  ['binary.tr', 'not text'],
])('%s ends with status 2, and says %s', (name, words) => {
  expect(ofCase(name, '')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(words),
  });
});
