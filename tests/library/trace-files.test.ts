// Reading traces, however they were saved and however their bytes arrive.
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Ambiguity, parseTraceOptions, readTrace, touchesOf } from '../../lib/trace/index.ts';
import { SEED } from '../support/scenarios.ts';

async function* pieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

const read = (text, options = {}, size = 4096) =>
  readTrace(
    pieces(Buffer.from(text), size),
    parseTraceOptions(typeof options === 'string' ? { format: options } : options),
  );

async function pagesOf(...request) {
  const trace = await read(...request);
  const pages = trace.pages();
  return trace.references.chunks.flatMap((chunk) =>
    Array.from(chunk, (it) => trace.names?.[pages[it]] ?? pages[it]),
  );
}

const SAMPLES = [
  [
    'lackey',
    '==7== Lackey\n--7-- note\nI  0400d7d4,8\n L 1ffefffd78,8\n S 04001ffc,8\n M 04001ffc,4\n L ffffffffff600000,1\n==7== \n',
    [0x400d, 0x1ffefff, 0x4001, 0x4002, 0x4001, 0xffffffffff600],
  ],
  ['course', '0041f7a0 R\n13f5e2c0 W\n0x1000 r\nabcdef00 R\n', [0x41f, 0x13f5e, 1, 0xabcde]],
  ['course', 'l 0x1fffff50 1\ns 0x30031f10\n', [0x1ffff, 0x30031]],
  ['pages', '7,0,1, 2 0\n3\n70000\n', [7, 0, 1, 2, 0, 3, 70000]],
  ['pages', 'time,page\n1,7\n2,7\n3,9\n', [7, 7, 9]],
  ['pages', 'Pages: 7 0\n1 2\n', [7, 0, 1, 2]],
  ['addresses', 'op address\nR 0x1000\nW 0x2fff\n', [1, 2]],
  ['lackey', 'S ffe000000\nI 4a01000\n', [0xffe000, 0x4a01]],
  ['dinero', '2 40a100\n0 1001b000\n', [0x40a, 0x1001b]],
  ['pin', '0x401003: W 0x7ffd2908\n0x401010: R 0x601040\n#eof\n', [0x7ffd2, 0x601]],
];

const WAYS = {
  plain: (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\uFEFF${text}`,
  'UTF-16': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'Latin-1 in a comment': (text) => Buffer.from(`# café\n${text}`, 'latin1'),
  tabs: (text) => text.replaceAll(' ', '\t'),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00A0'),
  'no-break spaces in Latin-1': (text) => Buffer.from(text.replaceAll(' ', '\u00A0'), 'latin1'),
  'blank lines': (text) => `\n${text.replaceAll('\n', '\n \n')}`,
  'a title': (text) => `Trace for homework 3\n${text}`,
  'no last newline': (text) => text.trimEnd(),
  capitals: (text) => text.toUpperCase(),
  gzip: (text) => gzipSync(text),
  'gzipped UTF-16': (text) => gzipSync(Buffer.from(`\uFEFF${text}`, 'utf16le')),
};

describe.each(SAMPLES)('%s %#', (format, text, pages) => {
  test.each(Object.keys(WAYS))('with %s', async (way) => {
    expect((await read(WAYS[way](text))).format).toBe(format);
    expect(await pagesOf(WAYS[way](text), undefined, 1)).toEqual(pages);
  });
});

test('what was passed over or counted twice is told', async () => {
  expect((await read(`My run\n${SAMPLES[0][1]}`)).notes).toEqual([
    "Read as Valgrind lackey's output.",
    'Line 1 was taken for a title.',
    "Passed over 3 lines of Valgrind's own.",
    '1 access lay in more than one page, and so counts once for each.',
    'The pages are 0x400d, 0x1ffefff, 0x4001, 0x4002, 0x4001, 0xffffffffff600.',
  ]);
});

test('a long trace gives the same pages and line numbers wherever it is cut', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(',', ' ', '\n', '\r\n', ',\u00A0'),
      fc.integer({ min: 1, max: 3000 }),
      async (between, size) => {
        const pages = Array.from({ length: 9000 }, (_, at) => (at * 7919) % 100_003);
        expect(await pagesOf(pages.join(between), undefined, size)).toEqual(pages);
        const { problems } = await read(`${pages.join(between)}${between}x`, undefined, size).catch(
          (it) => it,
        );
        const column = Buffer.byteLength(pages.join(between) + between) + 1;
        expect(problems[0].place).toMatchObject(
          between.includes('\n') ? { line: 9001, column: 1 } : { line: 1, column },
        );
      },
    ),
    { seed: SEED, numRuns: 15 },
  ));

test.each([
  ['0x1000\n0x2000', 'are in hexadecimal', [0x1000, 0x2000], [1, 2]],
  ['0041f7a0\n13f5e2c0', 'are in hexadecimal', [0x41f7a0, 0x13f5e2c0], [0x41f, 0x13f5e]],
  ['00401000\n00402000', 'have leading zeros', [401000, 402000], [0x401, 0x402]],
  ['4096 8192 0', 'are all multiples of 4096', [4096, 8192, 0], [1, 2, 0]],
  ['140737488347137', 'are very large', [140737488347137], [2 ** 35 - 2]],
])('%j is ambiguous until a format is chosen', async (text, why, asPages, asAddresses) => {
  await expect(read(text)).rejects.toThrow(`1:1: are these page numbers or addresses? They ${why}`);
  expect(await pagesOf(text, 'pages')).toEqual(asPages);
  expect(await pagesOf(text, 'addresses')).toEqual(asAddresses);
});

test.each([
  ['1,2\n3,4.5', '2:3: expected a page number, not "4.5"'],
  ['1\n-2', '2:1: expected a page number'],
  ['1 2\nend', '2:1: expected a page number'],
  ['1,2,x\n3', '1:5: expected a page number'],
  ['We used 1,2,3 and then\n4,5', '1:1: expected a trace'],
  ['time,page\n1,7\n2,\n3,7', '3:1: expected a page number in column "page", not an empty cell'],
  ['time,page\n1,7\n2,1.4E+14', '3:1: expected a page number in column "page"'],
  ['[[41, 1], [57, 2]]', 'not a list of lists'],
  ['0041f7a0 R\n0041f7a0', '2:1: expected a line such as "0041f7a0 R"'],
  ['0041f7a0 R\n0041f7a0 X', '2:1: expected a line such as'],
  ['0041f7a0 R\n10000000000000000 R', '2:1: '],
  [
    ' L 1000,8\nhello world\n L 1000,8',
    '2:1: expected a line such as " L 04001000,8", not "hello world"',
  ],
  [' L 1000,8\n L 10', '2:1: '],
  [' L 1000,8\n L 1000,999999999', '2:1: expected an access of at most 65536 bytes'],
  ['==1== Lackey\n', 'lackey needs --trace-mem=yes'],
  ['', 'there are no references'],
  [gzipSync('1 2 3\n'.repeat(999)).subarray(0, 30), 'this gzip file is cut off or damaged'],
  [`a000 R\n${'0'.repeat(2 ** 21)}`, '2:1: a line is limited to 1 MiB'],
])('bad trace %# is refused', async (text, message) => {
  await expect(read(text, undefined, 2 ** 16)).rejects.toThrow(message);
});

test('the example, a real run of gzip, is read as a line-by-line reading has it', async () => {
  const packed = readFileSync('public/traces/gzip.lackey.gz');
  const lines = String(gunzipSync(packed)).matchAll(/^.. (\w+),(\d+)$/gm);
  const expected = [...lines].flatMap(([, address, size]) => {
    const [first, last] = [0, size - 1].map((it) =>
      Math.floor((Number(`0x${address}`) + it) / 4096),
    );
    return first === last ? [first] : [first, last];
  });
  expect(expected.length).toBeGreaterThan(500_000);
  expect(String(await pagesOf(packed))).toBe(String(expected));
});

test('the grid of touches has pages in order of address, and counts each reference once', async () => {
  const { cells, columns, rows, periods } = touchesOf(await read('9 5 9 700'));
  expect([columns, rows, [...cells].join('')]).toEqual([4, 3, ['0100', '1010', '0001'].join('')]);
  expect(periods.map(({ touched, fresh }) => `${touched}${fresh}`)).toEqual([
    '11',
    '11',
    '10',
    '11',
  ]);
});

test.each([
  ['semicolons and quotes', '"Time";"Page"\n"1";"7"\n"2";"8"', [7, 8]],
  ['a title and empty rows', 'Lab 3, group B\n,\nTIME,PAGE\n1,7\n,\n\n2,8\n', [7, 8]],
  ['an index column', ',value\n0,7\n1,8', [7, 8]],
  ['an index with no name, and blanks', '   page\n0     7\n1     8', [7, 8]],
  ['bars', '| t | Page number |\n| 1 | 7 |\n| 2 | 8 |', [7, 8]],
  ['a header in a comment', '# time,page\n1,7\n2,8', [7, 8]],
  ['a number sign for the index', '#,page\n1,7\n2,8', [7, 8]],
  ['words in other columns', 'who,page,note\n"Ng, A.",7,first\nBo,8,', [7, 8]],
  ['thousands', 'address\n"16,916"\n"4,096"', [4, 1]],
  ['decimal points', '7.0\n8.0', [7, 8]],
  ['a process column', 'pid,page\n41,1\n57,1\n41,1', ['41:1', '57:1', '41:1']],
  ['letters in a column', 'time,page\n1,A\n2,B', ['A', 'B']],
  ['two titles', 'Title\nSubtitle\n1 2 3', [1, 2, 3]],
  ['a setting for a title', 'Frames: 3\n1 2 3', [1, 2, 3]],
  ['a label', 'References: 1,2,3\n4,5', [1, 2, 3, 4, 5]],
  ['a line of Python', 'refs = [7, 0,\n  1]', [7, 0, 1]],
  ['a string that wraps', '1 2 3\n4 5 6\n7 8 9\n1 2', [1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2]],
])('%s', async (_, text, pages) => {
  expect(await pagesOf(text)).toEqual(pages);
});

test.each([
  ['Pages: 7\n0\n1', 'skip', { skip: '0' }, [7, 0, 1]],
  ['Lab 3 2024\n1 2 3', 'skip', { skip: '1' }, [1, 2, 3]],
  ['5\n1\n2\n1\n3\n1', 'skip', { skip: '1' }, [1, 2, 1, 3, 1]],
  ['0,7\n1,0\n2,1\n3,2', 'column', { column: '2' }, [7, 0, 1, 2]],
  ['0,7\n1,0\n2,1\n3,2', 'column', { format: 'pages' }, [0, 7, 1, 0, 2, 1, 3, 2]],
  ['0.5,READ,7\n0.9,WRITE,8', 'column', { column: '3', format: 'pages' }, [7, 8]],
  ['page,address\n1,4096\n2,8192', 'column', { column: 'ADDRESS' }, [1, 2]],
  ['0,7\n1,0\n2,1\n3,2\n4', 'column', { format: 'pages' }, [0, 7, 1, 0, 2, 1, 3, 2, 4]],
  ['916\n16,916', 'format', { format: 'pages' }, [916, 16, 916]],
  [`page\n${'10\n'.repeat(19)}1e5`, 'base', { base: '16' }, [...Array(19).fill(16), 0x1e5]],
  ['time\n1\n2', 'format', { format: 'pages' }, [1, 2]],
  ['1000 R\n2000 W', 'base', { base: '16' }, [1, 2]],
  ['1000 R\n2000 W', 'base', { format: 'course' }, [1, 2]],
  ['100 R\n432 W', 'format', { 'page-size': '100', base: '10' }, [1, 4]],
])('%j asks for its %s, and is read with %j', async (text, option, answer, pages) => {
  const error = await read(text).catch((it) => it);
  expect(error).toBeInstanceOf(Ambiguity);
  expect(error.options).toEqual([option]);
  expect(error.message).toContain(`--${option}`);
  expect(await pagesOf(text, answer)).toEqual(pages);
});

test('a long table, and lines to skip, are the same wherever they are cut', async () => {
  const pages = Array.from({ length: 9000 }, (_, at) => (at * 7919) % 100_003);
  const rows = pages.map((page, at) => `${at};${page}`);
  for (const [end, size] of [
    ['\r\n', 7],
    ['\r', 1000],
    ['\n', 70_000],
  ]) {
    const text = [...rows, 'n;page', ...rows].join(end);
    expect(await pagesOf(text, { skip: '9000' }, size)).toEqual(pages);
    await expect(read(`${text}${end}9000;x7`, { skip: '9000' }, size)).rejects.toThrow('18002:1:');
  }
});

test('with small pages, an access counts for each that it lies in', async () => {
  expect(await pagesOf(' L 1fe,8\n L ffffffffff600000,1', { 'page-size': '4K' })).toEqual([
    0, 0xffffffffff600,
  ]);
  expect(await pagesOf(' L 1fe,8\n L 7ffffffffff0,1', { 'page-size': '256' })).toEqual([
    1, 2, 0x7fffffffff,
  ]);
});

test("a spreadsheet's error is no comment, and an empty column is not passed over", async () => {
  expect(await pagesOf('time,page\n#DIV/0!,7\n2,8\n# the end')).toEqual([7, 8]);
  await expect(read('7\n8\n#N/A\n9')).rejects.toThrow('3:1:');
  await expect(read('time,page\n1,7\n2,#REF!')).rejects.toThrow('3:1:');
  await expect(read('time,page\n1,\n2,\n3,')).rejects.toThrow('not an empty cell');
});

test.each(['\n', '\r\n', '\r', '\r\r\n'])('lines that end in %j are counted truly', async (end) => {
  for (const [head, row, options] of [
    ['Title', '700000', {}],
    ['4096', '700000', { skip: '1' }],
    ['time,page', '1,7000', {}],
  ]) {
    const text = [head, '', '', ...Array(6000).fill(row), 'x1'].join(end);
    await expect(read(text, options, 101)).rejects.toThrow(/^6004:1:/);
  }
});

test.each([
  ['1\n9007199254740992', 'pages', '2:1: expected a page number below 2^53'],
  [`1\n${'9'.repeat(400)}`, 'pages', '2:1: expected a page number below 2^53'],
  ['t,page\n1,9007199254740993', {}, '2:1: expected a page number below 2^53 in column "page"'],
  ['a000 R\n10000000000000000 R', {}, '2:1: expected an address of at most 64 bits'],
  ['t,address\n1,18446744073709551616', {}, '2:1: expected an address of at most 64 bits'],
  [' L ffffffffffffffff,8', {}, '1:1: expected an address of at most 64 bits'],
  [' L ffffffffff600000,8', { 'page-size': '256' }, 'whose page number is below 2^53'],
  [' L 1000,8\n-- L 2000,8', {}, '2:1: expected a line such as'],
  ['page,note\n7,"a\n9,b"\n8,c', {}, '2:1: a quoted cell must end on the line'],
  ['address\nNaN\n4096\n8192', {}, '2:1: expected an address, not "NaN"'],
  ['page\n#DIV/0!\n7', {}, '2:1: expected a page number, not "#DIV/0!"'],
  ['0,7\n1,0\n2,1\n3,2\n4', { column: '2' }, '5:1: expected a page number in column 2'],
  ['page,Page\n1,2', { column: 'page' }, '1:1: more than one column is named "page"'],
  ['1\n2\n3\0', {}, '3:1: this file is not text, since this line has a byte of 0'],
])('refusal %# names its place and its cause', async (text, options, message) => {
  await expect(read(text, options)).rejects.toThrow(message);
});

test.each([
  ['time stamps', '==00:00:00:00.000 12== Lackey\n==00:00:00:00.001 12== \n L 1000,8', [1]],
  ['files that were joined', '\uFEFF1\n2\n\uFEFF3\n', [1, 2, 3]],
  ['number signs in quotes', 'note,page\n"Lab #3",7 # so\n5" disk,8', [7, 8]],
])('%s are no obstacle', async (_, text, pages) => {
  expect(await pagesOf(text)).toEqual(pages);
});

test('a header is believed about pages, and about a base', async () => {
  expect(await pagesOf('time,page\n1,7\n2,8', { 'page-size': '8K' })).toEqual([7, 8]);
  expect(await pagesOf('time,address (hex)\n1,1000\n2,2000')).toEqual([1, 2]);
  expect(await pagesOf('addr_dec\n00004096\n00008192')).toEqual([1, 2]);
});
