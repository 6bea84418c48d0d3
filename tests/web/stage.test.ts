// Geometry and sentences, at every step of many scenarios.

import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { attemptOf, solutionOf } from '../../lib/check/index.ts';
import { PATCHES } from '../../lib/course/patches.ts';
import { plainText } from '../../lib/text/index.ts';
import { filesUnder } from '../../scripts/lib/files.ts';
import { EVENT_NAMES } from '../../wasm/index.ts';
import { compose } from '../../web/stage/compose.ts';
import { COMPACT, ROOMY } from '../../web/stage/metrics.ts';
import { between, poseOf } from '../../web/stage/tween.ts';
import { pagesOf, shown } from '../../web/views/common/processes.ts';
import { LESSONS } from '../support/course.ts';
import { sampleScenarios, setLines } from '../support/scenarios.ts';
import { LIGHT_VIEWS, sidesOf } from '../support/sides.ts';

const BORROW =
  'spawn p\np: mmap a 1p rw\np: mmap b 1p rwx\np: write a\np: write b\np: mmap c 1p r\np: fork q';

const PAGING = `set arch armv7
set swap 12K
file f 1p
spawn p
p: mmap h 3p rw
p: write h
reclaim all
p: fork c
c: read h
p: write h
p: mmap m 2p rw shared file=f
p: read m
p: write m
p: rmap m
p: mmap own 1p rw file=f
p: read own
p: write own
p: truncate f 0
p: brk b 1p
p: mmap huge 1G rw
p: exec`;

const READING = `set readahead 16K
set swap_cluster_max 2
file f 12p
spawn p
p: pread f 0 2p
p: pread f 0 2p
p: mmap m 2p rx file=f
p: mlock m
p: sleep 1ms
p: munlock m
p: pread f 0 8p
reclaim 6p`;

const STACKS = `set arch x86-64
set stack_limit 8p
set fault_around 4p
file f 4p
spawn p
p: mmap s 2p rw growsdown
p: write s[-1]
p: write s[-20]
p: mmap below 1p r
p: mmap m 4p r file=f
p: pread f 0 4p
p: read m
p: mmap h 2p rw populate
p: madvise h free
reclaim all`;

const MALLOC = `set arch x86-64
spawn p
p: malloc first 70000
repeat 8 as i
  p: malloc s{i} 24
end
repeat 8 as i
  p: free s{i}
end
p: free first
p: malloc big 400000
p: free big
p: malloc last 200000
p: free last`;

const HUGE = `set arch x86-64
set ram 12M
set thp madvise
spawn p
p: mmap h 10M rw at=0x40000000
p: madvise h hugepage
p: read h[0]
p: write h[512]
p: mprotect h r
p: mprotect h rw
p: write h[512]
p: write h[1024]
p: write h[1536]
p: write h[2048]
p: write h[0]
alloc_pages d 16K
free_pages d
p: fork c
c: write h[512]
c: exit
p: mremap g h[1024:1536] 2M at=0x50000000`;

const HUGE_RECLAIM = `set arch x86-64
set ram 5M
set thp always
spawn p
p: mmap h 4M rw at=0x40000000
p: write h[0]
p: write h[512]
p: fork c
reclaim 1p`;

/** Enough VMAs that the tree is folded, with holes of many sizes, and then every kind of search. */
const holes = (settings) => `${setLines(settings).join('\n')}
file f 4p
spawn p
repeat 24 as i
  p: mmap m{i} {1 + i * 7 % 11}p r shared
end
repeat 8 as i
  p: munmap m{i * 3}
end
p: mmap a 9p r
p: mmap b 1p r file=f offset=1p hint=0x10001000
p: mmap c 1p r hint=0x10005000
p: mmap d 2047M r`;

const withSettings = (scenario, settings) =>
  scenario.replace(/^(?=spawn|file)/m, `${setLines(settings).join('\n')}\n`);

const lastSteps = (text, request) =>
  sidesOf(text, {
    choose: (steps) => steps.filter((step) => step < 400 || step >= steps.length - 400),
    ...request,
  });
/** Drawing is slow and neighbours look alike: the last two steps of each kind, and every twelfth. */
const someSteps = (steps, { kinds }) =>
  steps
    .slice(-400)
    .filter(
      (step, at, all) =>
        at % 12 === 0 || all.slice(at).filter((it) => kinds[it] === kinds[step]).length <= 2,
    );
const sentenceOf = ({ snapshot }) => plainText(snapshot.sentence);
const sceneOf = ({ pictures, snapshot, run, range }, metrics, minWidth = 0) =>
  compose(pictures, snapshot, metrics, { minWidth, run, range });
const memoryOf = (side, minWidth) =>
  sceneOf(
    { ...side, pictures: side.pictures.filter(([name]) => name === 'memory') },
    ROOMY,
    minWidth,
  );

let [sides, told] = [[], []];
beforeAll(async () => {
  const examples = filesUnder('lessons/examples', '.scn')
    .filter((path) => !path.includes('many-vmas'))
    .map((path) => readFileSync(path, 'utf8'));
  // The others show nothing that the scenarios above do not.
  const lessons = [
    ...PATCHES.flatMap((it) => it.lessons),
    'one-lock',
    'three-locks',
    'two-faults',
    'stale-tlb',
    'deadlock',
    'textbook-to-linux',
    'reclaim-today',
    'container',
  ]
    .flatMap((id) => (id === 'keeping-programs' ? [] : (LESSONS[id] ?? [])))
    .flatMap(({ scenario, compare }) =>
      compare ? [scenario, withSettings(scenario, compare)] : [scenario],
    );
  const harms = ['two-faults', 'stale-tlb', 'deadlock'].map((id) => {
    const { challenge } = LESSONS[id];
    return `set ${challenge.safeguard} off\n${attemptOf(challenge, solutionOf(challenge)).scenario}`;
  });
  const searches = ['gap_tree', 'linear'].flatMap((unmapped_area) =>
    ['topdown', 'bottomup'].map((layout) =>
      holes({ arch: 'mips32', cache_colour: '16K', unmapped_area, layout }),
    ),
  );
  for (const text of [
    BORROW,
    PAGING,
    READING,
    STACKS,
    MALLOC,
    HUGE,
    HUGE_RECLAIM,
    ...harms,
    ...searches,
    ...examples,
    ...lessons,
    ...sampleScenarios(20),
  ]) {
    // Slabs have hundreds of shapes, and these views look alike in most scenarios.
    const physical = [BORROW, PAGING, STACKS, HUGE, HUGE_RECLAIM].includes(text);
    const views = LIGHT_VIEWS.filter(
      (it) => physical || !['blocks', 'buddy', 'slabs', 'reach'].includes(it),
    );
    sides = sides.concat(await sidesOf(text, { views, choose: someSteps }));
    told = told.concat(await lastSteps(text, { views: ['textbook'] }));
  }
}, 240_000);

const inside = (a, b) =>
  a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
const apart = (a, b) =>
  a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height || b.y >= a.y + a.height;
const CONTAINERS = ['band', 'process', 'vma', 'anon_vma'];

/** Boxes of one shape compare several times as fast. */
const boxOf = ({ key, kind, layer, x, y, width, height }) => ({
  key,
  kind,
  layer,
  x,
  y,
  width,
  height,
});

/** In every picture: nothing is cut off, no key is used twice, and no two texts collide. */
function faultsIn({ nodes: drawn, width, height }) {
  const nodes = drawn.map(boxOf);
  const texts = nodes.filter(({ kind, width: long }) => kind === 'text' && long > 0);
  const seen = new Set();
  return [
    ...nodes
      .filter((it) => !inside(it, { x: -0.5, y: -0.5, width: width + 1, height: height + 1 }))
      .map(({ key }) => `${key} is clipped`),
    ...nodes
      .filter(({ key }) => seen.has(key) || !seen.add(key))
      .map(({ key }) => `${key} is there twice`),
    ...texts.flatMap((a, at) =>
      texts
        .slice(0, at)
        .filter((b) => !apart(shrunk(a), b))
        .map((b) => `${a.key} overlaps ${b.key}`),
    ),
  ].map((fault) => fault.replace(/\d+/g, 'N'));
}

const shrunk = ({ x, y, width, height }) => ({
  x: x + 0.1,
  y: y + 0.1,
  width: width - 0.2,
  height: height - 0.2,
});

/** The picture of memory is stricter: boxes never collide, and arrows cross none. */
function collisionsIn({ nodes: drawn, edges }) {
  const nodes = drawn.filter(({ kind, layer }) => kind !== 'box' || layer === 'content').map(boxOf);
  const holds = (outer, inner) => CONTAINERS.includes(outer.kind) && inside(inner, outer);
  const leaves = nodes.filter(({ kind }) => !CONTAINERS.includes(kind));
  const lanes = edges
    .filter(({ key }) => key.startsWith('edge:'))
    .flatMap(({ points }) =>
      points.slice(1, 3).map((to, at) => ({
        x: Math.min(points[at].x, to.x),
        y: points[at].y,
        width: Math.max(0.1, Math.abs(points[at].x - to.x)),
        height: to.y - points[at].y,
      })),
    );
  return [
    ...nodes.flatMap((a, at) =>
      nodes
        .slice(0, at)
        .filter((b) => !(apart(a, b) || holds(a, b) || holds(b, a)))
        .map((b) => `${a.key} overlaps ${b.key}`),
    ),
    ...leaves
      .filter((node) => lanes.some((lane) => !apart(lane, node)))
      .map(({ key }) => `an arrow crosses ${key}`),
  ];
}

// Neighbouring steps look much alike, so the layouts take turns.
test.each([
  ['wide', ROOMY, 0],
  ['middling', { ...ROOMY, width: 500 }, 1],
  ['narrow', { ...COMPACT, width: 350 }, 2],
])('in the %s layout, nothing is clipped and nothing collides', (_, metrics, turn) => {
  const faults = sides
    .filter((_, at) => at % 3 === turn)
    .flatMap((side) =>
      side.pictures.flatMap((picture) => {
        const scene = sceneOf({ ...side, pictures: [picture] }, metrics);
        return [...faultsIn(scene), ...(picture[0] === 'memory' ? collisionsIn(scene) : [])];
      }),
    );
  expect(new Set(faults)).toEqual(new Set());
});

test('every entry has its arrow, and whatever a step is about is drawn', () => {
  for (const side of sides.filter(({ snapshot }) => snapshot.captures.memory)) {
    const { event, captures } = side.snapshot;
    const { nodes, edges } = memoryOf(side);
    const mapped = pagesOf(captures.memory).filter(({ entry }) => entry?.present);
    expect(edges.filter(({ pid }) => pid)).toHaveLength(mapped.length);
    if ('frame' in event || 'vma' in event || event.kind === 'page_fault') {
      const drawn = (key) => nodes.some((node) => node.key === key);
      expect(side.emphasis.active.some(drawn), event.kind).toBe(true);
    }
  }
});

test('every event is met, and is told in whole sentences', () => {
  // Filling low memory takes 400 MiB of page tables, so rmap.test.ts does that once.
  const met = new Set([...told.map(({ snapshot }) => snapshot.event.kind), 'low_memory_full']);
  expect(met).toEqual(new Set(EVENT_NAMES));
  const bad = told
    .map(sentenceOf)
    .filter(
      (text) => /undefined|NaN|\[object|\. [^A-Z]| {2}| [,.]|[^.]$/.test(text) || text.length > 215,
    );
  expect(bad).toEqual([]);
});

test('the buddy allocator stops in the middle of other work, and every view can look there', async () => {
  const inAllocator = (steps, { kinds }) =>
    steps.filter((it) => /^block_(taken|returned)$/.test(EVENT_NAMES[kinds[it]])).slice(-40);
  const more = sampleScenarios(Number(process.env.SEEDS ?? 8)).map(
    (it) => `set allocator buddy\n${it}`,
  );
  for (const text of [
    HUGE,
    ...[BORROW, PAGING].map((it) => `set allocator buddy\n${it}`),
    ...more,
  ]) {
    const seen = await sidesOf(text, { choose: inAllocator });
    expect(seen.length).toBeGreaterThan(0);
    expect(
      seen.flatMap((it) =>
        it.pictures.flatMap((one) => faultsIn(sceneOf({ ...it, pictures: [one] }, ROOMY))),
      ),
      text,
    ).toEqual([]);
  }
}, 600_000);

test('only the exit that leaves a frame pointing at a freed anon_vma says so', () => {
  expect(told.map(sentenceOf).filter((text) => text.includes('still points at it'))).toEqual([
    'w1 is gone and anon_vma F has been freed, but frame 6 is still mapped and still points at it.',
  ]);
});

test('a thousand children collapse to three, and a pin brings back any one', async () => {
  const text = readFileSync('lessons/examples/6-server.scn', 'utf8');
  const { processes } = (await lastSteps(text, { views: ['memory'], pin: { pid: 502 } })).at(-1)
    .snapshot.captures.memory;
  expect(processes.map((it) => it.name ?? it.hidden)).toEqual(['server', 'c500', 'c999', 998]);
  const { pages } = shown(processes[0].areas)[0];
  expect(pages.reduce((sum, it) => sum + (it.hidden ?? 1), 0)).toBe(64);
});

test('in a copy-on-write fault only the copy moves, and it comes out of the original', async () => {
  const steps = await lastSteps(
    'spawn p\np: mmap h 3p rw\np: write h 7\np: fork c\np: write h[0] 1',
    { views: ['memory'] },
  );
  const at = steps.findIndex(({ snapshot }) => snapshot.event.kind === 'page_copied');
  const [from, to] = [steps[at - 1], steps.at(-1)].map((it) => poseOf(memoryOf(it, 800), 1));
  const xOf = (pose, key) => pose.nodes.find((node) => node.key === key)?.x;
  for (const { key, x } of from.nodes) expect(xOf(to, key)).toBe(x);

  const { origins } = steps[at].emphasis;
  const [[copy, original]] = origins;
  expect(xOf(between(from, to, origins, 0), copy)).toBe(xOf(from, original));
  expect(xOf(between(from, to, origins, 0.5), copy)).toBe(
    (xOf(from, original) + xOf(to, copy)) / 2,
  );
});

test.each([
  [
    'p: mmap x 2p r at=0x20000000',
    'p calls mmap, asking for 2 pages at 0x20000000 that it may read.',
  ],
  ['p: thread t\nt: read h', 't tries to read h[0]'],
  [
    'p: mmap m 1p r shared file=f offset=1p\np: read m',
    'so the kernel goes to find that page of f.',
  ],
  ['p: fork c', "c has p's VMAs, and maps no frame until it faults."],
  ['spawn q\nq: fork c', 'c starts empty, because q has no VMAs to copy.'],
])('%j is told with its real values', async (lines, words) => {
  const steps = await lastSteps(`file f 1p\nspawn p\np: mmap h 1p rw at=0x10000000\n${lines}`);
  expect(steps.map(sentenceOf).join('\n')).toContain(words);
});
