// What the kernel will promise, and what becomes of texts from before it ever refused.
import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { packLink, readLink, upgradeText } from '../../lib/link/index.ts';
import { run } from '../support/run.ts';

const lines = (text) => text.replaceAll('; ', '\n');
const MACHINE = 'set ram 48M; set swap 128M';
const statuses = async (text, settings = {}) =>
  (await run(lines(text), settings)).results.map(({ status }) => status).join(' ');

test('by default, a terabyte is refused on 64 MiB, with the reason and the way out', async () => {
  const text = 'spawn p\np: mmap m 1024G rw';
  expect((await run(text)).results[1]).toMatchObject({
    status: 'ENOMEM',
    reason: expect.stringMatching(/more than RAM and swap.*set overcommit always/),
  });
  expect(await statuses(text, { overcommit: 'always' })).toBe('ok ok');
});

test('48 MiB and 128 of swap grant any number of 170 MiB mappings, but none of 180', async () => {
  const text = `${MACHINE}; spawn p; repeat 3 as i; p: mmap m{i} 170M rw; end; p: mmap n 180M rw`;
  expect(await statuses(text)).toBe('ok ok ok ok ENOMEM');
});

test.each([
  // 24 + 128, less a thirty-second of RAM for root, and as much again for a large process.
  ['uid=1000', 148],
  ['uid=0', 150],
])('strictly, they grant %s %i MiB in all', async (uid, granted) => {
  const text = `${MACHINE}; set overcommit never; spawn p ${uid}; repeat 160 as i; p: mmap m{i} 1M rw; end`;
  expect((await run(lines(text))).counters.committed_pages).toBe(granted * 256);
});

test.each([
  ['a read-only mapping', 'p: mmap m 1G r', 'ok'],
  ['a shared file', 'file f 1G; p: mmap m 1G rw shared file=f', 'ok ok'],
  ['a private file', 'file f 1G; p: mmap m 1G rw file=f', 'ok ENOMEM'],
  ['shared memory, even if read-only', 'p: mmap m 1G r shared', 'ENOMEM'],
  [
    'noreserve',
    'p: mmap m 1G rw noreserve; p: mmap s 1G rw shared noreserve; p: fork c',
    'ok ok ok',
  ],
  ['brk', 'p: brk h 100M; p: brk h 200M; p: brk h 400M', 'ok ok ENOMEM'],
  ['mprotect', 'p: mmap m 1G none; p: mprotect m rw; p: mprotect m[0:9] rw', 'ok ENOMEM ok'],
  [
    'mremap, by what it adds',
    'p: mmap m 100M rw; p: mremap m m 200M; p: mremap m m 400M',
    'ok ok ENOMEM',
  ],
  [
    'a fork, VMA by VMA',
    'p: mmap a 100M rw; p: fork c; p: mmap b 100M rw; p: fork d',
    'ok ok ok ENOMEM',
  ],
])('by default, %s', async (_, calls, expected) => {
  expect(await statuses(`${MACHINE}; spawn p; ${calls}`)).toBe(`ok ${expected}`);
});

test('strictly, noreserve is no way out, a fork promises again, and an unmap gives back', async () => {
  const text = `${MACHINE}; set overcommit never; spawn p; p: mmap m 1G rw noreserve; p: mmap a 100M rw
    p: fork c; p: mprotect a r; p: mmap b 100M rw; p: munmap a; p: mmap s 100M rw shared; p: fork d`;
  expect(await statuses(text)).toBe('ok ENOMEM ok ENOMEM ok ENOMEM ok ok ok');
});

describe('a text of format 1', () => {
  const HUGE = '# mine\nspawn p\np: mmap m 1024G rw\np: write m[5] 7\np: read m[5]';
  const oldLink = (attributes) =>
    `s=1.${deflateRawSync(JSON.stringify(attributes)).toString('base64url')}`;

  test('gets the line in an old link, and still reads what it wrote', async () => {
    const { scenario, at } = readLink(oldLink({ scenario: HUGE, at: '3:page_fault' }));
    expect([scenario, at]).toEqual([
      HUGE.replace('spawn', 'set overcommit always\nspawn'),
      '3:page_fault',
    ]);
    expect((await run(scenario)).results.at(-1).values).toEqual([7]);
    expect(upgradeText(scenario)).toBe(scenario);
  });

  test('but not in a new link', () => {
    expect(readLink(packLink({ scenario: HUGE }))).toEqual({ scenario: HUGE });
  });

  test("is judged with the link's settings, on both sides", () => {
    const scenario = 'spawn p\np: mmap m 100M rw';
    const upgraded = (more) => readLink(oldLink({ scenario, ...more })).scenario !== scenario;
    expect([{}, { settings: 'swap=0' }, { compare: 'swap=1M' }].map(upgraded)).toEqual([
      false,
      true,
      true,
    ]);
  });

  test('may be a lesson', () => {
    const lesson = `---\ntitle: T\n---\n\n## A\n\n\`\`\`scenario\n${HUGE}\n\`\`\`\n`;
    expect(upgradeText(lesson)).toBe(lesson.replace('spawn', 'set overcommit always\nspawn'));
  });

  test.each([
    'spawn p; p: mmap m 1024G none',
    'spawn p; repeat 1000 as i; p: mmap m{i} {random(8) + i}p rw; end; p: oops',
    'spawn p; repeat 100 as i; p: mmap m{i} {random(8) + i}p rw; end; p: fork c',
  ])('stays as it is in %j', (text) => {
    expect(upgradeText(lines(text))).toBe(lines(text));
  });

  test('gives the same statuses as with no limit, whatever it asks for', async () => {
    const size = fc.constantFrom(
      '1p',
      '40p',
      '63p',
      '64p',
      '{i * 30 + 1}p',
      '{n}p',
      '{200 - i}p',
      '{2 ^ (i + 4)}p',
    );
    const line = fc.oneof(
      fc
        .tuple(size, fc.constantFrom('rw', 'none', 'r shared'))
        .map(([it, how]) => `p: mmap a ${it} ${how}`),
      size.map((it) => `p: mremap a a ${it}`),
      size.map((it) => `p: brk h ${it}`),
      fc.constantFrom('p: mprotect a rw', 'change n {n * 3}', 'p: fork c{i}-{random(1000000)}'),
    );
    const compared = async (body, turns) => {
      const text = lines(
        `set ram 64p; set swap 0; set arch i386; spawn p; p: mmap a 1p rw; let n 9; repeat ${turns} as i; ${body.join('; ')}; end`,
      );
      expect(await statuses(upgradeText(text))).toBe(
        await statuses(text, { overcommit: 'always' }),
      );
    };
    const body = fc.array(line, { minLength: 1, maxLength: 3 });
    await fc.assert(fc.asyncProperty(body, fc.integer({ min: 1, max: 3 }), compared), {
      seed: 1,
      numRuns: 150,
    });
  });
});

test('with or_exit, a failed fork ends its process and its threads, and frees its memory', async () => {
  const { results, counters } = await run(
    `set overcommit never; set ram 1M; set swap 0; spawn p; p: thread t; p: mmap h 300K rw; p: write h
    p: fork c or_exit; p: read h; t: read h; c: read h`.replaceAll('; ', '\n'),
  );
  expect(results.slice(-4).map(({ status }) => status)).toEqual([
    'ENOMEM',
    'ESRCH',
    'ESRCH',
    'ESRCH',
  ]);
  expect(counters).toMatchObject({ nr_processes: 0, nr_anon_pages: 0, oom_kills: 0 });
});
