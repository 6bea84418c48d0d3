// Each view's tables, against cases worked by hand.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseLesson, VIEWS } from '../../lib/lesson/index.ts';
import { filesUnder } from '../../scripts/lib/files.ts';
import { shapeTables, tablesOf } from '../../web/figure/step-tables.ts';
import { showing } from '../../web/figure/useSide.ts';
import { chartTable } from '../../web/ui/tables/chart.ts';
import { sidesOf } from '../support/sides.ts';

const lines = ({ rows }) =>
  rows.map(({ cells, current }) => `${current ? '* ' : ''}${cells.join(' | ')}`);

/** A view's tables by caption, at the last step of a kind. A star marks what the step is about. */
async function read(view, text, kind = 'command_end') {
  const sides = await sidesOf(text, { views: [view], columns: 21 });
  const side = sides.findLast(({ snapshot }) => snapshot.event.kind === kind);
  return Object.fromEntries(tablesOf(side).map((it) => [it.caption, lines(it)]));
}

const FORK = 'spawn p\np: mmap h 2p rw\np: write h[0] 7\np: fork c';
const COW = `${FORK}\nc: write h[0] 42`;
/** Each walk holds the one lock for two visits of 120 ns. */
const CONTEST = `set cpus 2\nset rmap anon_vma\n${FORK}\nparallel\np: rmap h[0]\nc: rmap h[0]\nend`;

// On x86-64, frames 0 to 7 go to the zero page, p's four tables and the kernel's objects.
// So p's page is in 8, c's tables are in 9 to 12, and c's copy is in 13.
test.each([
  [
    'memory',
    COW,
    'page_copied',
    {
      Processes: ['p | nothing | 1 | 1', 'c | page fault | 1 | 1'],
      "c's PTEs": [
        'h[0] | read-only, points at frame 8; using it faulted | 7',
        'h[1] | empty | no frame',
      ],
      'Frames of RAM': [
        "* Frame 8 | anonymous | 7 | 2 | p's h[0], c's h[0]",
        '* Frame 13 | anonymous | 7 | 0 | nobody',
      ],
    },
  ],
  [
    'anon_vmas',
    COW,
    'command_end',
    {
      anon_vmas: ["A | none | 8 | p's h, c's h", "B | A | 13 | c's h"],
      "Each VMA's anon_vma chain": ["p's h | A | A", "c's h | B | B, A"],
    },
  ],
  [
    'tables',
    FORK,
    'command_end',
    {
      "The kernel's own frames": expect.arrayContaining(["Frame 9 | c's top page table"]),
    },
  ],
  [
    'tlb',
    'spawn p\np: mmap h 2p rw\np: write h[0] 7\np: read h[0]',
    'tlb_hit',
    {
      'The TLB': ["* p's h[0] | 8 | yes | none"],
      // The write misses before its fault, and again after it.
      "The TLB's work so far": ['Hits | 1', 'Misses | 2'],
    },
  ],
  // 0x403000 is 1 × 4 MiB + 3 × 4 KiB.
  [
    'walk',
    'set arch i386\nspawn p\np: mmap h 1p rw at=0x403000\np: write h 7',
    'walk_step',
    {
      'The page walk': [
        'PGD (PD) | 31 to 22 | 1 | frame 1 | frame 3',
        '* page table (PT) | 21 to 12 | 3 | frame 3 | frame 6',
      ],
      'The PTE, bit by bit': expect.arrayContaining([
        'writable (R/W) | 1 | 1 | Writing is allowed.',
      ]),
    },
  ],
  // 0x40234567 is 1 GiB + 2 MiB + 0x34567, and the first free 2 MiB start at frame 512.
  [
    'walk',
    'set arch x86-64\nset thp always\nspawn p\np: mmap h 4M rw at=0x40000000\np: write 0x40234567 7',
    'tlb_fill',
    {
      'The page walk': [
        expect.stringMatching(/^PGD/),
        expect.stringMatching(/^PUD/),
        expect.stringMatching(/^PMD \(PD\) \| 29 to 21 \| 1 \|.* frame 512$/),
      ],
      'The PMD entry, bit by bit': expect.arrayContaining([
        expect.stringMatching(/^huge \(PS\) \| 1 \| 7/),
      ]),
    },
  ],
  [
    'maps',
    FORK.replace('rw', 'rw at=0x10000'),
    'command_end',
    {
      'Memory in use': ['p | 4 KiB | 2 KiB', 'c | 4 KiB | 2 KiB'],
      "c's address space, from low to high": [
        'free | 0x0 | 16 | none |  | ',
        'h | 0x10000 | 2 | 00010000-00012000 rw-p 00000000 | 4 | 2',
      ],
    },
  ],
  // The frame has one mapper left, so the walk stops at its first hit.
  [
    'rmap',
    `${COW.replace('rw', 'rw at=0x10000')}\np: rmap h[0]`,
    'rmap_done',
    {
      'Where a walk looks, in order': [
        "1: p's h[0] | 0x10000 + 0 pages = 0x10000 | hit: it maps the frame",
        "2: c's h[0] | 0x10000 + 0 pages = 0x10000 | never tried",
      ],
    },
  ],
  [
    'gaps',
    'spawn p\np: mmap a 1p r\np: mmap b 2p rw\np: mmap c 1p r\np: munmap b\np: mmap d 2p rx',
    'area_found',
    {
      'The gap tree, from the root down': [
        expect.stringMatching(/^a \| the root, black \| 2 pages .* chosen$/),
        expect.stringMatching(/^c \| left child of a, red/),
      ],
      'VMAs and gaps, from low to high': expect.arrayContaining([
        'gap | 0x7ffff7ffc000 | 2 | is chosen',
      ]),
    },
  ],
  [
    'colours',
    'set cache_colour 16K\nfile f 2p\nspawn p\np: mmap a 1p r shared file=f at=0x10000\np: mmap b 1p r file=f at=0x21000',
    'command_end',
    {
      'Cache colours': [
        "p's shared a, page 0 | page 0 of f | 0x10000 | 0 | no",
        "p's private b, page 0 | page 0 of f | 0x21000 | 1 | yes: shared mappings have it in colour 0",
      ],
    },
  ],
  [
    'owners',
    'spawn p\np: mmap h 1p rw\np: write h 7\np: munmap h',
    'command_end',
    {
      'Whose data each frame holds': ['Frame 8 | free | 7 | uid 1000 | nobody'],
    },
  ],
  [
    'lists',
    'spawn p\np: mmap h 2p rw\np: write h',
    'command_end',
    {
      'The active anonymous list': [
        'h[1] | 1, head | 9 | accessed, dirty',
        'h[0] | 2, tail | 8 | accessed, dirty',
      ],
    },
  ],
  [
    'watermarks',
    `set ram 256K\n${FORK}`,
    'command_end',
    {
      'Free memory': expect.arrayContaining(['Free frames | 51 of 64', 'kswapd | asleep']),
      'The watermarks': expect.arrayContaining(['low | 10 | 41 above | at it, kswapd wakes']),
    },
  ],
  [
    'frames',
    `set ram 256K\n${COW}`,
    'cow_shared',
    {
      'All frames, by kind': [
        '* active anon | 1 | 1.6%',
        'kernel | 12 | 18.8%',
        'free | 51 | 79.7%',
      ],
      'All frames, in order': [
        '0 to 7 | kernel',
        '* 8 | active anon',
        '9 to 12 | kernel',
        '13 to 63 | free',
      ],
    },
  ],
  [
    'locks',
    CONTEST,
    'lock_wait',
    {
      'Locks that are held': [
        "* anon_vma A's lock, a spinlock | an anon_vma's list of VMAs | p | c, spinning",
      ],
    },
  ],
  [
    'cpus',
    CONTEST,
    'lock_wait',
    {
      'What each CPU is doing': [
        expect.stringMatching(/^CPU 0 \| p holds lock A/),
        expect.stringMatching(/^\* CPU 1 \| c spins, 1st in line/),
      ],
    },
  ],
  [
    'source',
    COW,
    'page_copied',
    {
      'The call stack, from the outermost call': expect.arrayContaining([
        expect.stringMatching(/^do_wp_page \| core\/mm\/cow.c \| \d+$/),
      ]),
    },
  ],
])('the tables of %s agree with a case worked by hand', async (view, text, kind, expected) => {
  expect(await read(view, text, kind)).toMatchObject(expected);
});

test('throughout every lesson, every view has whole tables, and some lesson fills each', async () => {
  const [filled, seen, faults] = [new Set(), new Set(), new Set()];
  const some = (steps) => steps.filter((step) => step % Math.ceil(steps.length / 40) === 0);
  for (const path of filesUnder('lessons', '.md')) {
    const { scenario } = parseLesson(readFileSync(path, 'utf8'));
    for (const side of await sidesOf(scenario, { views: VIEWS, choose: some, columns: 21 })) {
      const tables = tablesOf(side);
      if (new Set(tables.map(({ caption }) => caption)).size < tables.length)
        faults.add('a caption repeats');
      for (const { caption, heads, rows, empty, note } of tables) {
        const kind = caption
          .replace(/^Replay \d.*/, 'Replays')
          .replace(/^.*'s | in frame \d+/, '')
          .replace('PMD entry', 'PTE');
        seen.add(kind);
        if (rows.length > 0) filled.add(kind);
        else if (!empty) faults.add(`${caption} says nothing`);
        if (rows.some(({ cells }) => cells.length !== heads.length || !cells[0]))
          faults.add(`${caption} is ragged`);
        if (/undefined|NaN|\[object/.test(`${lines({ rows })} ${note ?? ''}`))
          faults.add(`${caption} is garbled`);
      }
    }
  }
  for (const view of VIEWS) expect(await read(view, '', 'boot'), view).not.toEqual({});
  expect([...faults]).toEqual([]);
  expect([...seen].filter((kind) => !filled.has(kind))).toEqual([]);
}, 120_000);

test("a chart's lines become columns, and keep their own x where they differ", () => {
  const line = (label, ...points) => ({
    design: { label },
    label: '',
    kind: 'counted',
    points: points.map(([x, y], at) => ({ x, y, at })),
  });
  const axes = { x: { label: 'Time', unit: 's' }, y: { label: 'Faults', unit: '' } };
  const tableOf = (...all) => chartTable('Faults', { ...axes, lines: all }, 1);
  const alike = tableOf(line('Off', [1, 10], [2, 2000]), line('On', [1, 5]));
  expect(alike.heads).toEqual(['Time (s)', 'Off (counted)', 'On (counted)']);
  expect(lines(alike)).toEqual(['1 | 10 | 5', '2 (picked) | 2,000 | none']);
  expect(lines(tableOf(line('Off', [3, 10]), line('On', [1.5, 5])))).toEqual([
    '1 | 10 at 3 | 5 at 1.5',
  ]);
});

test('a view with no tables of its own gets a list of its boxes', async () => {
  const side = (await sidesOf(CONTEST, { views: ['locks'] })).find(
    ({ snapshot }) => snapshot.event.kind === 'lock_wait',
  );
  const [[name, picture]] = side.pictures;
  const [table] = shapeTables(name, picture, { ...showing(name, side), about: () => false });
  expect(lines(table).join('\n')).toMatch(/anon_vma.*\np.*holds.*\nc.*spins/);
});

test("a walk's counts are still there at the end of its line, and gone after the next", async () => {
  const text = `set rmap anon_vma\nset rmap_early_exit off\n${COW}\nc: rmap h[0]`;
  const walkAtEnd = async (it) => (await sidesOf(it)).at(-1).snapshot.captures.rmap.rmap.walk;
  expect(await walkAtEnd(text)).toEqual({ visits: 2, hits: 1, done: true });
  expect(await walkAtEnd(`${text}\nc: read h[0]`)).toBeUndefined();
});
