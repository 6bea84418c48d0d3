// What the pictures draw, against cases worked by hand and against the machine itself.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseLesson } from '../../lib/lesson/index.ts';
import { compile, isOlder, labelsOf, titleBeside } from '../../lib/scenario/index.ts';
import { plainText } from '../../lib/text/index.ts';
import { compose } from '../../web/stage/compose.ts';
import { ROOMY } from '../../web/stage/metrics.ts';
import { causeOfWait } from '../../web/views/locks/spans.ts';
import { sidesOf } from '../support/sides.ts';

async function scenesOf(text, views, choose) {
  return (await sidesOf(text, { views, choose })).map((side) => {
    const { pictures, snapshot, run, range } = side;
    const { nodes, edges } = compose(pictures, snapshot, ROOMY, { minWidth: 0, run, range });
    const find = (key) => nodes.find((it) => it.key === key);
    return { ...side, kind: snapshot.event.kind, nodes, edges, find };
  });
}

const last = (scenes, kind) => scenes.findLast((it) => it.kind === kind);
const scenarioOf = (lesson) => parseLesson(readFileSync(`lessons/${lesson}.md`, 'utf8')).scenario;

// 0x40321e48 is 0100 0000 0011 | 0010 0001 | 1110 0100 1000.
test.each([
  ['armv7', [1027, 33]],
  ['i386', [256, 801]],
  ['x86-64', [0, 1, 1, 289]],
  ['riscv64', [1, 1, 289]],
])(
  'on %s the walk cuts an address as the hardware does, and a TLB hit reads no table',
  async (arch, indices) => {
    const scenes = await scenesOf(
      `set arch ${arch}\nspawn p\np: mmap h 1p rw at=0x40321000\np: write 0x40321e48 7\np: read 0x40321e48`,
      ['walk'],
    );
    const [filled, hit] = [last(scenes, 'tlb_fill'), last(scenes, 'tlb_hit')];
    expect(indices.map((_, level) => filled.find(`entry:${level}`).spoken.split(' ')[1])).toEqual(
      indices.map(String),
    );
    expect(filled.find('physical:pfn').spoken).toContain(
      `0x${filled.snapshot.event.frame.pfn.toString(16)}e48`,
    );
    expect(hit.nodes.filter(({ key }) => key.startsWith('entry:'))).toEqual([]);
    expect(hit.edges.map(({ key }) => key)).toContain('tlb:skip');
  },
);

test('a number is always somewhere: in its frame, on its way, or on the disk', async () => {
  const scenes = await scenesOf(
    'spawn p\np: mmap h 1p rw\np: write h 4242\nreclaim all\np: read h',
    ['lists'],
  );
  const from = scenes.findIndex(({ kind }) => kind === 'access_done');
  const lost = scenes
    .slice(from)
    .filter(
      ({ nodes }) =>
        !nodes.some(({ lines }) => lines?.some((it) => String(it?.says).includes('4242'))),
    );
  expect(lost.map(({ kind }) => kind)).toEqual([]);
  expect(last(scenes, 'page_written').nodes.map(({ spoken }) => spoken)).toContain(
    'The 4242 of frame 8 is being written.',
  );
  expect(last(scenes, 'swap_read').find('block::1').spoken).toMatch(
    /^Swap slot 1 holds 4242, for h\[0\]/,
  );
});

test('every line during which pages are evicted names one, with a reason', async () => {
  let [evicted, named] = [0, 0];
  for (const { snapshot } of await sidesOf(scenarioOf('swap-and-oom'), { views: ['textbook'] })) {
    if (snapshot.event.kind !== 'command_end') continue;
    const grew = snapshot.counters.pgsteal > evicted;
    expect(/evicted \w+\[\d\].*, which reached the tail/.test(plainText(snapshot.sentence))).toBe(
      grew,
    );
    [evicted, named] = [snapshot.counters.pgsteal, named + Number(grew)];
  }
  expect(named).toBeGreaterThan(2);
});

test('a thousand VMAs are a thousand dots, of which the walk has crossed those that it visited', async () => {
  const text =
    'set rmap anon_vma\nset arch i386\nspawn s\ns: mmap h 1p rw\ns: write h\nrepeat 1000 as i\ns: fork c{i}\nend\nc729: write h\nc729: rmap h';
  const [scene] = await scenesOf(text, ['rmap'], (steps) => [steps.at(-321)]);
  const dots = (kind) => scene.find(`crowd:${kind}`).dots.length;
  expect([dots('missed'), dots('missed') + dots('rest')]).toEqual([
    scene.snapshot.event.visits,
    1001,
  ]);
});

test.each(['one-lock', 'three-locks'])(
  'in %s, lanes and queues agree, and show nothing of the future',
  async (lesson) => {
    const scenes = await scenesOf(scenarioOf(lesson), ['locks', 'cpus'], (steps) =>
      steps.slice(-160),
    );
    let holders = 0;
    for (const { nodes, find, snapshot } of scenes) {
      const inLanes = nodes
        .filter(({ key }) => key.endsWith(':doing'))
        .map(({ spoken }) => spoken.replace(/.*?: /, ''));
      const inQueues = nodes
        .filter(({ key, spoken }) => key.startsWith('party:') && spoken)
        .map(({ spoken }) => spoken.slice(0, -1));
      for (const words of inLanes.filter((it) => /holds lock|in line/.test(it)))
        expect(inQueues).toContain(words);
      const names = (all) =>
        new Set(
          all.filter((it) => /holds (the )?lock|spins/.test(it)).map((it) => it.split(' ')[0]),
        );
      if (snapshot.captures.locks.locks.held <= 4) expect(names(inLanes)).toEqual(names(inQueues));
      for (const { key, x, width } of nodes)
        if (key.startsWith('span:')) expect(x + width).toBeLessThanOrEqual(find('now').x + 1);
      holders += inQueues.length;
    }
    expect(holders).toBeGreaterThan(20);
  },
);

test('a wait belongs to its own line, and leads back to whoever holds the lock now', async () => {
  const text =
    'set cpus 3\nset rmap anon_vma\nspawn a\na: mmap h 1p rw\na: write h\na: fork b\na: fork c\nparallel\na: rmap h\nb: rmap h\nc: rmap h\nend';
  const sides = await sidesOf(text, { views: ['locks', 'cpus'] });
  const waits = sides.filter(({ snapshot }) => /^lock_(wait|granted)/.test(snapshot.event.kind));
  expect(waits.map(({ snapshot }) => `${snapshot.event.waiter} ${snapshot.line}`)).toEqual([
    'b 10',
    'c 11',
    'b 10',
    'c 11',
  ]);
  // When b gets the lock, c still waits: for b, though it began to wait behind a.
  const { snapshot, run } = waits[2];
  const cause = causeOfWait({ ...snapshot, ...snapshot.captures.locks }, run.outline.lanes);
  expect(sides[cause].snapshot.command.process).toBe('b');
});

test('gaps and VMAs are to scale, and so are the bars of the tree', async () => {
  const text =
    'spawn p\np: mmap a 2p r at=0x1000\np: mmap b 4p rw at=0x4000\np: mmap c 1p r at=0xb000';
  const { nodes } = (await scenesOf(text, ['gaps'])).at(-1);
  const widths = (pattern) =>
    nodes.filter(({ key }) => pattern.test(key)).map(({ width }) => width);
  const [page] = widths(/^hole:1$/);
  expect(widths(/^(hole|span):[1-3]$/).map((it) => Math.round(it / page))).toEqual([
    1, 2, 1, 4, 3, 1,
  ]);
  const [ofA, ofB, ofC] = widths(/^branch:\d:bar$/);
  expect([ofB / ofA, ofC / ofA]).toEqual([3, 3]);
});

test('a secret stays in its frame, which is the same shape from one owner to the next', async () => {
  const text =
    'set owner_check off\nspawn bank uid=0\nspawn eve\neve: mmap keep 1p r\neve: read keep\nbank: mmap hold 1p r\nbank: mmap k 1p rw\nbank: write k 99 secret\nbank: munmap k\neve: mmap b 1p rw nozero\neve: touch b\neve: read b';
  const scenes = await scenesOf(text, ['owners']);
  const leak = last(scenes, 'secret_leak');
  const key = `card:${leak.snapshot.event.frame.pfn}`;
  const from = scenes.findIndex(({ find }) => find(key)?.secretOf === 0);
  expect(
    scenes
      .slice(from)
      .filter(({ find }) => find(key)?.secretOf !== 0)
      .map(({ kind }) => kind),
  ).toEqual([]);
  expect(leak.find('reading').spoken).toBe('eve LEAK: reads 99');
});

test('two machines get plain titles, and the older design is known', () => {
  const [plain, linear, small] = [{}, { unmapped_area: 'linear' }, { ram: '8M' }].map(
    (it) => compile('', it).settings,
  );
  expect(titleBeside({ settings: linear, labels: labelsOf(linear) }, plain)).toBe(
    'A linear search (until Linux 3.7)',
  );
  expect(titleBeside({ settings: small, labels: labelsOf(small) }, plain)).toBe(
    'Physical memory: 8M',
  );
  expect([isOlder(linear, plain), isOlder(plain, linear), isOlder(small, plain)]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ['i386', '31'],
  ['x86-64', '51'],
])("on %s the frame's number ends at bit %s of the PTE", async (arch, bit) => {
  const scenes = await scenesOf(`set arch ${arch}\nspawn p\np: mmap h 1p rw\np: write h`, ['walk']);
  const places = scenes.at(-1).nodes.filter(({ key }) => key === 'word:pte:pfn:high');
  expect(places.map(({ text }) => text)).toEqual([bit]);
});

// Of 6 pages, 4 are written. After two forks and one copy, 3 are shared by three and 1 is p's own.
test("the bars under the pages add up to the core's VSZ, RSS, PSS and USS", async () => {
  const text =
    'spawn p\np: mmap h 6p rw\np: write h[0:4]\np: read h[4]\np: fork a\np: fork b\np: write h[0]';
  const { nodes, find } = (await scenesOf(text, ['usage'])).at(-1);
  const bars = (name) => nodes.filter(({ key }) => new RegExp(`^${name}:1:\\d`).test(key));
  const page = bars('VSZ')[0].width;
  for (const [name, pages] of Object.entries({ VSZ: 6, RSS: 4, PSS: 2, USS: 1 })) {
    expect(find(`${name}:1:total`).text).toBe(`${4 * pages} KiB`);
    expect(bars(name).reduce((sum, { width }) => sum + width, 0) / page).toBeCloseTo(pages);
  }
});

test.each([
  ['i386', '1,024 frames = 4 MiB', '3 frames = 12 KiB'],
  ['x86-64', '134,217,728 frames = 512 GiB', '6 frames = 24 KiB'],
])('on %s two pages 1 GiB apart need %s flat, and %s as a tree', async (arch, flat, tree) => {
  const text = `set arch ${arch}\nspawn p\np: mmap a 1p rw at=0x10000000\np: mmap b 1p rw at=0x50000000\np: write a\np: write b`;
  const { nodes, find } = (await scenesOf(text, ['levels'])).at(-1);
  expect([find('flat:size').text, find('tree:size').text]).toEqual([flat, tree]);
  expect(nodes.filter(({ key }) => key.startsWith('level:table'))).toHaveLength(Number(tree[0]));
});

// An access is 20 ns. The first also misses the TLB, but that is before the first sample.
test('a cost is drawn once it has been measured, and never before', async () => {
  const text =
    'spawn p\np: mmap h 2p rw\np: write h[0]\nsample\np: read h[0]\np: read h[0]\nsample two-hits\np: write h[1]\nsample new';
  const scenes = await scenesOf(text, ['costs']);
  const bars = ({ nodes }) =>
    nodes.filter(({ key }) => /^stretch:\d+$/.test(key)).map(({ spoken }) => spoken);
  expect(bars(scenes.find(({ kind }) => kind === 'page_fault'))).toEqual([]);
  expect(bars(last(scenes, 'page_fault'))).toEqual([
    'two hits: 20 ns for each access. 2 accesses, with no fault',
  ]);
  expect(bars(scenes.at(-1))[1]).toMatch(/1 access, with 1 minor fault$/);
});

// 4 finds every bit set. 2 is then used again, so 5 passes it and takes 3's frame. 6 passes 4, and takes 2's.
test("Clock's sentences say what the hand really did", async () => {
  const scenes = await scenesOf('spawn p\nreferences 1,2,3,4,2,5,6\np: replay clock 3', [
    'textbook',
  ]);
  const said = scenes
    .map(({ snapshot }) => plainText(snapshot.sentence))
    .filter((it) => it.includes('evicts'));
  expect(said).toEqual([
    expect.stringMatching(/evicts page 1, .*every bit was set/),
    expect.stringMatching(/evicts page 3, .*gave page 2 a second chance/),
    expect.stringMatching(/evicts page 2, .*gave page 4 a second chance/),
  ]);
});
