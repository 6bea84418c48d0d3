// Where mmap lands, through the whole simulator. tests/core/area_test.c has the searches alone.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseLesson } from '../../lib/lesson/index.ts';
import { compile, runScenario } from '../../lib/scenario/index.ts';
import { eventsOf, run } from '../support/run.ts';

const outcomes = async (text, settings) =>
  (await run(text, settings)).results.slice(2).map(({ status, address }) => address ?? status);
const START = 'file f 16p\nspawn p\n';

describe.each(['gap_tree', 'linear'])('%s', (unmapped_area) => {
  test.each([
    ['i386', '0xb7fff000', '0x40000000'],
    ['x86-64', '0x7ffff7ffe000', '0x2aaaaaaab000'],
    ['mips32', '0x77fff000', '0x2aaab000'],
    ['armv7', '0xb6fff000', '0x40000000'],
    ['arm64', '0xfffff7fff000', '0x400000000000'],
    ['riscv64', '0x3ff7fff000', '0x1555556000'],
  ])('the first page on %s is %s, or %s bottom-up', async (arch, down, up) => {
    const text = `${START}p: mmap a 1p r`;
    expect(await outcomes(text, { unmapped_area, arch })).toEqual([down]);
    expect(await outcomes(text, { unmapped_area, arch, layout: 'bottomup' })).toEqual([up]);
  });

  test('a hint wins if it is free, and nothing near it is tried if not', async () => {
    const text = `${START}p: mmap a 2p r hint=0x10000fff
p: mmap b 2p r hint=0x10001000
p: mmap c 2p r hint=0xbffff000
p: mmap d 1p r hint=0xbffff000
p: mmap e 1p r`;
    expect(await outcomes(text, { unmapped_area, arch: 'i386' })).toEqual([
      '0x10000000',
      '0xb7ffe000',
      '0xb7ffc000',
      '0xbffff000',
      '0xb7ffb000',
    ]);
  });

  test.each([
    ['i386', 0xb8000000, '0xb7fff000'],
    ['armv7', 0xb7000000, '0xb7000000'],
    ['mips32', 0x78000000, '0x78000000'],
  ])('with one page left below mmap_base, %s falls back as Linux does', async (arch, base, at) => {
    const text = `${START}p: mmap all ${base - 0x2000} none at=0x1000\np: mmap a 2p r`;
    expect((await outcomes(text, { unmapped_area, arch }))[1]).toBe(at);
  });

  test('a full address space gives ENOMEM, and changes nothing', async () => {
    const full = `${START}p: mmap all ${0xc0000000 - 0x1000} r at=0x1000\np: munmap all[9:11]`;
    const settings = { unmapped_area, arch: 'i386' };
    const after = await run(`${full}\np: mmap a 3p r\np: mremap b all[0] 10p`, settings);
    expect(after.results.slice(-2).map(({ status }) => status)).toEqual(['ENOMEM', 'ENOMEM']);
    expect(after.processes).toEqual((await run(full, settings)).processes);
    expect((await outcomes(`${full}\np: mmap a 3p r\np: mmap a 2p r`, settings)).at(-1)).toBe(
      '0xa000',
    );
  });

  test('past max_map_count, even a mapping that would merge or replace is refused', async () => {
    const three = `${START}p: mmap a 3p r\np: mmap b 1p rw\np: mmap c 1p r`;
    const more = 'p: mmap d 1p r\np: mmap d 1p rx at=0xb7ffc000\np: munmap a[1]';
    const settings = { unmapped_area, arch: 'i386', max_map_count: '2' };
    const [before, after] = [await run(three, settings), await run(`${three}\n${more}`, settings)];
    expect(after.results.slice(5).map(({ status }) => status)).toEqual(Array(3).fill('ENOMEM'));
    expect(after.processes).toEqual(before.processes);
    expect(after.counters.area_search_steps).toBe(before.counters.area_search_steps);
  });

  const ARM = { unmapped_area, arch: 'armv7', cache_colour: '16K' };

  test.each([
    ['p: mmap a 1p r', '0xb6fff000'],
    ['p: mmap a 1p r shared', '0xb6ffc000'],
    ['p: mmap a 1p r file=f offset=1p', '0xb6ffd000'],
    ['p: mmap a 1p r file=f offset=1p hint=0x10001000', '0x10005000'],
    ['p: mmap a 1p r hint=0x10001000', '0x10001000'],
    ['p: mmap a 1p r shared file=f offset=5p at=0x10001000', '0x10001000'],
    ['p: mmap a 1p r shared file=f at=0x10001000', 'EINVAL'],
    ['p: mmap a 1p r file=f at=0x10001000', '0x10001000'],
    ['p: mmap a 4p r shared file=f\np: mremap b a[2] 2p', '0xb6ffa000'],
    ['p: mmap a 4p r shared file=f\np: mremap b a[2] 1p at=0x10001000', 'EINVAL'],
    ['p: mmap a 4p r shared file=f\np: mremap b a[2] 1p at=0x10002000', '0x10002000'],
  ])('with four colours, %j gives %s', async (lines, outcome) => {
    expect((await outcomes(START + lines, ARM)).at(-1)).toBe(outcome);
  });

  test('a child and a new program search from the top', async () => {
    const text = `${START}p: mmap a 2p r\np: mmap b 2p rw\np: fork c\nc: munmap a\nc: mmap a 1p r
p: exec\np: mmap a 1p r`;
    const all = await outcomes(text, { unmapped_area, arch: 'i386' });
    expect([all[4], all[6]]).toEqual(['0xb7fff000', '0xb7fff000']);
  });
});

describe('among 60,000 VMAs', () => {
  /** Single pages with holes of one between them, made in the order that `place` gives. */
  const crowd = (place) => `set arch i386
spawn p
repeat 60000 as i
  p: mmap m 1p r at={${0xb8000000} - 4096 - 8192 * (${place})}
end
repeat 40
  p: mmap m 1p r at={${0xb8000000} - 4096 - 8192 * random(60000)}
  p: munmap m
  sample
  p: mmap two {3 + random(2)}p rw
  sample
end`;

  async function stepsOfEach(text, settings) {
    const { samples } = (await runScenario(compile(text, settings), {})).report;
    const steps = samples.map(({ counters }) => counters.area_search_steps);
    return steps.flatMap((it, index) => (index % 2 ? [it - steps[index - 1]] : []));
  }

  test.each(['i', '59999 - i', 'i * 7919 % 60000', '30000 + (i + 1) / 2 * (1 - i % 2 * 2)'])(
    'made in the order %s, a search of the tree enters under 100 nodes',
    async (place) => {
      const steps = await stepsOfEach(crowd(place), {});
      expect(Math.max(...steps)).toBeLessThan(100);
      expect(Math.min(...steps)).toBeGreaterThan(5);
    },
  );

  test('the linear search passes tens of thousands', async () => {
    const steps = await stepsOfEach(crowd('i'), { unmapped_area: 'linear' });
    expect(Math.max(...steps)).toBeGreaterThan(30_000);
  });
});

test('a new gap climbs only until a node is unchanged, and only the tree pays for that', async () => {
  // z hangs under a, whose own gap is far larger, so the root never hears of z.
  const text = `spawn p
p: mmap c 1p r at=0x20000
p: mmap a 1p r at=0x1f0000
p: mmap e 1p r at=0x1e000
p: mmap z 1p r at=0x1f8000
p: munmap z`;
  const updates = (await eventsOf(text, ['gap_update'])).filter(({ line }) => line === 5);
  expect(updates.map(({ vma, changed }) => [vma.start, changed])).toEqual([[0x1f0000n, false]]);
  const { time: tree } = await run(text);
  const { time: linear } = await run(text, { unmapped_area: 'linear' });
  expect(tree.system).toBeGreaterThan(linear.system);
  expect(await eventsOf(`set unmapped_area linear\n${text}`, ['gap_update'])).toEqual([]);
});

describe('what the lessons say', () => {
  const lesson = (id) => parseLesson(readFileSync(`lessons/${id}.md`, 'utf8')).scenario;
  const small = lesson('finding-a-hole').split('spawn big')[0];
  const lineOf = (words) => small.split('\n').findIndex((it) => it.includes(words)) + 1;
  const NAMES = { 1: 'a', 228: 'b', 237: 'c', 241: 'd', 245: 'e', 248: 'f', 253: 'g', 234: 'h' };

  test.each([
    ['munmap x', 'gap_update', 'cbd', (it) => it.changed && it.largest === 6n * 4096n],
    ['mmap h', 'gap_enter', 'dbc'],
    ['mmap h', 'gap_skip', 'f'],
    ['mmap j', 'gap_rotate', 'c'],
    ['mmap i', 'gap_enter', 'dfg'],
  ])('at %s, the steps %s are of %s', async (words, kind, names, only = () => true) => {
    const events = (await eventsOf(small, [kind])).filter(({ line }) => line === lineOf(words));
    const named = events.filter(only).map(({ vma }) => NAMES[(vma.start >> 12n) & 0xffn]);
    expect(named.join('')).toBe(names);
  });

  test.each([
    ['gap_tree', '0xb7ffb000', 11],
    ['linear', '0xb7fe8000', 1401],
  ])('%s puts i at %s, and takes %i steps in the long crawl', async (unmapped_area, at, steps) => {
    expect((await outcomes(small, { unmapped_area })).at(-2)).toBe(at);
    const text = lesson('finding-a-hole').replace('big: mmap last', 'sample\n$&');
    const { report } = await runScenario(compile(text, { unmapped_area }), {});
    const [{ counters: before }] = report.samples;
    expect(report.counters.area_search_steps - before.area_search_steps).toBe(steps);
  });

  test('on ARM, a hole of 3 is left and then passed over', async () => {
    const addresses = (await outcomes(lesson('cache-colours'))).filter((it) => it.startsWith('0x'));
    expect(addresses.slice(-4)).toEqual(['0xb6fff000', '0xb6ffa000', '0xb6ff9000', '0x10005000']);
  });
});
