// The teaching machines, against cases worked by hand and a model made of arithmetic.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { complaint, eventsOf, run } from '../support/run.ts';
import { SEED } from '../support/scenarios.ts';

const example = (name) => readFileSync(`lessons/examples/${name}.scn`, 'utf8');
const accessesOf = ({ results }) =>
  results.filter((it) => 'faults' in it).map(({ physical, status }) => physical ?? status);
const machine = (settings, lines = '') =>
  `set arch teaching\n${Object.entries(settings)
    .map(([key, value]) => `set ${key} ${value}\n`)
    .join('')}spawn p\n${lines}`;

test('with 64-byte pages and four sets, 0x3d7 is page 0xf, set 3, tag 3, and in frame 0xd is 0x357', async () => {
  const text = example('9b-teaching-machine');
  const [cut, lookup, hit] = await eventsOf(text, ['address_cut', 'tlb_lookup', 'tlb_hit']);
  expect([cut.page, lookup.set, lookup.tag, hit.frame.pfn]).toEqual([0xfn, 3, 3n, 0xd]);
  expect(accessesOf(await run(text))).toEqual(['0x357', '0x1e4', 'SIGSEGV']);
});

test('two levels lie where they are put, and an entry has its valid bit at the top', async () => {
  const text = example('9c-two-levels');
  // 0xfd5 is 111 1110 10101, and page 126 is in frame 44.
  const steps = await eventsOf(text, ['walk_step']);
  expect(steps.slice(0, 2).map(({ table, index }) => [table, index])).toEqual([
    [9, 7],
    [21, 14],
  ]);
  const { report, machine: after } = await runScenario(compile(text), { state: true });
  expect(accessesOf(report)).toEqual(['0x595', '0x187', 'SIGSEGV', 'SIGSEGV']);
  expect(after.given(1, 0xfc0n, 0xfc1n).map(({ entry }) => entry)).toEqual([0x8015n, 0x802cn]);
});

test('an entry of one byte has a valid bit and seven bits of frame, and frame 0 is like any other', async () => {
  const text = machine(
    { address_bits: 15, page_size: 32, entry_size: 1, table_levels: 2 },
    'p: table frame=100\np: table 3 frame=0\np: map {3 * 32 + 9} frame=127 value=8\np: read 0xd25',
  );
  const { report, machine: after } = await runScenario(compile(text), { state: true });
  expect(report.results.at(-1)).toMatchObject({ physical: '0xfe5', values: [8] });
  expect(after.given(1).map(({ entry }) => entry)).toEqual([0x80n, 0xffn]);
});

test('the TLB is believed even where the table disagrees, until a switch empties it', async () => {
  const lines = 'spawn q\np: map 1 frame=5\np: tlb 1 frame=9\np: read 65\nq: read 65\np: read 65';
  const report = await run(machine({ page_size: 64, tlb_ways: 2 }, lines));
  expect(accessesOf(report)).toEqual(['0x241', 'SIGSEGV', '0x141']);
});

test('a segment allows its last byte and not the next, whichever way it grows', async () => {
  const reads = [599, 600, 1024, 2048, 4095, 3696, 3695].map((it) => `p: read ${it}\n`).join('');
  const report = await run(`${example('9d-segments')}${reads}p: write 0`);
  expect(
    accessesOf(report)
      .slice(3)
      .map((it) => Number(it) || it),
  ).toEqual([5599, 'SIGSEGV', 1200, 'SIGSEGV', 3999, 3600, 'SIGSEGV', 'SIGSEGV']);
});

const geometries = fc.record({
  offset: fc.integer({ min: 4, max: 13 }),
  entry: fc.constantFrom(2, 4, 8),
  levels: fc.integer({ min: 1, max: 5 }),
  top: fc.integer({ min: 3, max: 7 }),
  lower: fc.integer({ min: 0, max: 3 }),
  sets: fc.constantFrom(1, 2, 8),
  ways: fc.nat(4),
});
const draws = fc.array(fc.bigUint64Array({ minLength: 3, maxLength: 3 }), {
  minLength: 20,
  maxLength: 60,
});

test('any geometry translates, hits and misses as the arithmetic says', () =>
  fc.assert(
    fc.asyncProperty(
      geometries,
      draws,
      async ({ offset, entry, levels, top, lower, sets, ways }, numbers) => {
        const pageBits = top + (levels - 1) * (lower || offset - Math.log2(entry));
        fc.pre(pageBits + offset <= 60);
        const size = 2n ** BigInt(offset);
        const pool = numbers.slice(0, 10).map(([it]) => it % 2n ** BigInt(pageBits));
        const frames = new Map(pool.slice(2).map((page, at) => [page, BigInt(3 * at)]));
        const addresses = numbers.map(
          ([, which, byte]) => pool[Number(which % 10n)] * size + (byte % size),
        );
        const settings = {
          address_bits: pageBits + offset,
          page_size: size,
          entry_size: entry,
          table_levels: levels,
          table_bits: lower,
          tlb_sets: sets,
          tlb_ways: ways,
        };
        const lines = [
          ...[...frames].map(([page, frame]) => `p: map ${page} frame=${frame}`),
          ...addresses.map((it) => `p: read 0x${it.toString(16)}`),
        ];
        const report = await run(machine(settings, lines.join('\n')));

        const used = addresses.map((it) => it / size).filter((page) => frames.has(page));
        const recent = (page, at) => [
          ...new Set(
            used
              .slice(0, at)
              .filter((it) => (it - page) % BigInt(sets) === 0n)
              .reverse(),
          ),
        ];
        const hits = used.filter((page, at) =>
          recent(page, at).slice(0, ways).includes(page),
        ).length;
        const physical = (it) =>
          frames.has(it / size)
            ? `0x${(frames.get(it / size) * size + (it % size)).toString(16)}`
            : 'SIGSEGV';
        expect([accessesOf(report), report.counters.tlb_hits, report.failures]).toEqual([
          addresses.map(physical),
          hits,
          [],
        ]);
      },
    ),
    { seed: SEED, numRuns: 150 },
  ));

test("a real machine's TLB can have ways too, and a flush finds every one", async () => {
  const text =
    'spawn p\np: mmap h 9p rw\np: write h\nrepeat 5\np: read h[0]\np: read h[4]\np: read h[8]\nend\np: munmap h[4]\np: read h[4]';
  const [two, four] = await Promise.all(
    ['2', '4'].map((ways) => run(text, { tlb_sets: '4', tlb_ways: ways })),
  );
  // Three pages share a set. Two ways never hold the next that is wanted, and four hold all.
  expect([two.counters.tlb_hits, four.counters.tlb_hits]).toEqual([0, 15]);
  expect([four.results.at(-1).status, four.failures]).toEqual(['SIGSEGV', []]);
});

test.each([
  [
    { page_size: 100 },
    '',
    '2:15: an offset is a whole number of bits, so page_size must be a power of two, not 100',
  ],
  [
    { address_bits: 12, page_size: '4K' },
    '',
    '3:15: pages of 4K need an offset of 12 bits, which leaves no page number',
  ],
  [
    { page_size: 256, table_levels: 3 },
    '',
    '3:18: the page number has 8 bits, and 2 lower levels of 6 bits would leave none',
  ],
  [{ address_bits: 40 }, '', '2:18: the top table would have 2^28 entries'],
  [{ entry_size: 3, table_levels: 2 }, '', '2:16: a lower table fills a page'],
  [
    { page_size: 32, entry_size: 1, ram: '8K' },
    '',
    '4:9: ram has 256 frames, but an entry of 1 byte',
  ],
  [{ ram: 5000 }, '', '2:9: ram must be a whole number of frames'],
  [{ tlb_sets: 3 }, '', '2:14: some bits of the page number choose the set'],
  [{ tlb_sets: 32 }, '', '2:14: there are only 16 pages'],
  [{ segment_bits: 2 }, '', '2:18: segment_bits needs "set arch segments"'],
  [{}, 'p: mmap h 1p rw', '3:4: no kernel runs on a teaching machine'],
  [{}, 'p: read heap', '3:4: a teaching machine has no mappings'],
  [{}, 'p: read 0x10000', '3:4: 0x10000 does not fit in an address of 16 bits'],
  [{}, 'p: map 16 frame=1', '3:4: there is no page 16 (0x10); they are numbered 0 to 15'],
  [{}, 'p: map 1', '3:9: expected its frame'],
  [{ ram: '16K' }, 'p: map 1 frame=3 pages=2', '4:4: there is no frame 4'],
  [{}, 'p: tlb 1 frame=1', '3:4: this machine has no TLB'],
  [{ tlb_ways: 1 }, 'p: tlb 1 frame=1\np: tlb 2 frame=1', '5:4: set 0 of the TLB is full'],
  [{ tlb_ways: 2 }, 'p: tlb 1 frame=1\np: tlb 1 frame=2', '5:4: the TLB already has page 1'],
  [{ tlb_sets: 4 }, 'p: tlb set=1 tag=4 frame=1', '4:4: this tag is too large'],
  [{}, 'p: table 1 frame=1', '3:4: this machine has 1 level'],
  [
    { page_size: 64 },
    'p: table frame=4\np: map 0 frame=67',
    '5:4: frame 67 (0x43) holds a page table',
  ],
  [
    { page_size: 64, table_levels: 2 },
    'p: map 0 frame=1\np: table 0 frame=5',
    '6:4: that table is in frame 4095',
  ],
  [
    { page_size: 64, table_levels: 2, ram: 64 },
    'p: map 0 frame=0',
    '6:4: this needs another page table',
  ],
  [
    { page_size: 32, entry_size: 1 },
    'p: map 0 frame=1 readonly',
    '5:4: an entry has no bit to spare',
  ],
  [{}, 'repeat 8 as i\nspawn q{i}\nend', '4:1: a teaching machine is limited to 8 processes'],
])('%j with %j is refused', async (settings, lines, words) => {
  expect(await complaint(machine(settings, lines))).toContain(words);
});

test.each([
  ['set page_size 64', '1:15: page_size needs "set arch teaching", and this machine is x86-64'],
  ['set tlb_ways 0', '1:14: only a teaching machine can do without a TLB'],
  ['spawn p\np: map 1 frame=1', '2:4: "map" needs "set arch teaching"'],
  ['set arch segments\nspawn p\np: segment 1 base=0 limit=1', '3:4: there is no segment 1'],
  [
    'set arch segments\nspawn p\np: segment 0 base=10 limit=11 down',
    '3:4: this segment does not lie inside',
  ],
])('%j is refused', async (text, words) => {
  expect(await complaint(text)).toContain(words);
});

test("an older scenario's parameter may have the name of a newer setting", () => {
  const { parameters, settings, warnings } = compile('param page_size 3\nparam disk 1', {
    page_size: '5',
  });
  expect([parameters.page_size, settings.page_size, warnings.length]).toEqual([5, 4096, 2]);
});
