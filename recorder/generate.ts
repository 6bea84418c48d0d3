// Random scenarios that the recorder can run, in families that each stress one subject.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hex } from '../lib/text/index.ts';
import { type ArchName, HUGE_PAGES, PAGE } from './arch.ts';
import { Random } from './random.ts';

/** These pages straddle a page-table boundary on every architecture. */
const ARENA = 0x103f4000;
const PAGES = 24;
/** The family `huge` works on room for three huge pages instead. */
const HUGE_ARENA = 0x20000000;
const HUGE_ARENA_PAGES = 3 * HUGE_PAGES;
const GUARD_PAGES = 256;
const MAX_PROCESSES = 6;

/** Each live process's kernel-placed mappings, with their sizes in pages. */
type Processes = Map<string, Map<string, number>>;

interface Turn {
  readonly random: Random;
  readonly processes: Processes;
  readonly placed: Map<string, number>;
  readonly who: string;
  readonly step: number;
  readonly count: number;
  readonly span: string;
  readonly at: string;
  readonly prot: string;
}

const atPage = (page: number, arena = ARENA): string => `at=${hex(arena + page * PAGE)}`;

/** A page of the huge arena: most often the first of a huge page, or else one inside it. */
const hugeEdge = (random: Random): number =>
  random.between(0, 3) * HUGE_PAGES + random.pick([0, 0, 0, 0, 1, 100, 511]);

function placedPart({ random, placed }: Turn): string {
  const [label, pages] = random.pick([...placed]);
  const low = random.between(0, pages);
  return random.pick([label, `${label}[${low}:${random.between(low, pages) + 1}]`]);
}

/** Each returns its lines, or none where it does not apply. */
const MOVES = {
  read: ({ who, span }) => [`${who}: read ${span}`],
  write: ({ who, span, step }) => [`${who}: write ${span} ${100 + step}`],
  mmap: ({ who, step, count, prot, at }) => [`${who}: mmap m${step} ${count}p ${prot} ${at}`],
  munmap: ({ who, span }) => [`${who}: munmap ${span}`],
  mprotect: ({ who, span, prot }) => [`${who}: mprotect ${span} ${prot}`],
  madvise: ({ who, span }) => [`${who}: madvise ${span} dontneed`],
  reclaim: () => ['reclaim all'],
  fork({ who, step, processes, placed }) {
    if (processes.size === MAX_PROCESSES) return [];
    processes.set(`p${step}`, new Map(placed));
    return [`${who}: fork p${step}`];
  },
  exit({ who, processes }) {
    if (processes.size === 1) return [];
    processes.delete(who);
    return [`${who}: exit`];
  },
  mremap({ random, who, step, span, count }) {
    const pages = Math.max(1, count + random.pick([-1, 0, 0, 1, 3]));
    const target = random.pick(['', ` ${atPage(random.between(0, PAGES))}`]);
    return [`${who}: mremap m${step} ${span} ${pages}p${target}`];
  },
  mapObject({ random, who, step, count, prot, at }) {
    const file = `file=data offset=${random.between(0, 10)}p`;
    const source = random.pick(['shared', file, file, `shared ${file}`, `shared ${file}`]);
    return [
      `${who}: mmap m${step} ${count}p ${prot} ${source} ${at}`,
      `${who}: ${random.pick(['read', 'read', 'write'])} m${step}`,
    ];
  },
  place({ random, who, step, prot, placed }) {
    const pages = random.pick([1, 2, 3, 5, 8, 13]);
    placed.set(`m${step}`, pages);
    return [`${who}: mmap m${step} ${pages}p ${prot}`];
  },
  release: (turn) => (turn.placed.size ? [`${turn.who}: munmap ${placedPart(turn)}`] : []),
  use: (turn) =>
    turn.placed.size ? [`${turn.who}: write ${placedPart(turn)} ${100 + turn.step}`] : [],
  free: ({ who, span }) => [`${who}: madvise ${span} free`],
  populate({ random, who, step, count, prot, at }) {
    const file = `file=data offset=${random.between(0, 13)}p `;
    const source = random.pick(['', '', 'shared ', file, file, `shared ${file}`]);
    const rights = random.pick([prot, prot, prot, 'w', 'x']);
    return [`${who}: mmap m${step} ${count}p ${rights} ${source}populate ${at}`];
  },
  mapWide({ random, who, step, prot }) {
    const first = random.between(0, 12);
    const pages = random.between(6, PAGES - first + 1);
    const file = `file=data offset=${random.between(0, 4)}p`;
    const source = random.pick(['shared', file, `shared ${file}`]);
    return [
      `${who}: mmap m${step} ${pages}p ${prot} ${source} ${atPage(first)}`,
      `${who}: ${random.pick(['read', 'read', 'write'])} m${step}[${random.between(0, 3)}:${random.between(4, pages + 1)}]`,
      `${who}: madvise m${step} dontneed`,
      `${who}: read m${step}[${random.between(0, pages)}]`,
    ];
  },
  mapStack: ({ who, step, count, prot, at }) => [
    `${who}: mmap m${step} ${count}p ${prot} growsdown ${at}`,
  ],
  grow({ random, who, step }) {
    const first = -random.between(1, 24);
    const span = random.pick([
      `a[${first}]`,
      `a[${first}:${first + 2}]`,
      hex(ARENA + first * PAGE + 24),
    ]);
    return [random.pick([`${who}: read ${span}`, `${who}: write ${span} ${100 + step}`])];
  },
  /** Near the far end of the guard gap, where it may or may not stop the stack. */
  mapBelow({ random, who, step, prot }) {
    const at = atPage(-GUARD_PAGES - random.between(0, 24));
    return [`${who}: mmap m${step} 1p ${prot} ${at.replace('at', random.pick(['at', 'hint']))}`];
  },
  placeStack({ random, who, step, placed }) {
    placed.set(`m${step}`, 2);
    return [
      `${who}: mmap m${step} 2p rw growsdown`,
      `${who}: write m${step}[${-random.between(0, 4)}] ${100 + step}`,
    ];
  },
  advise: ({ random, who, span }) => [
    `${who}: madvise ${span} ${random.pick(['hugepage', 'hugepage', 'nohugepage'])}`,
  ],
  /** A recording holds every value that is read, so this keeps to a few pages. */
  peek({ random, who }) {
    const first = Math.min(hugeEdge(random), HUGE_ARENA_PAGES - 4);
    return [`${who}: read a[${first}:${first + 4}]`];
  },
  /** The rights come back, since smaps leaves out a huge page that has none. */
  deny: ({ who, span, prot }) => [
    `${who}: mprotect ${span} none`,
    `${who}: write ${span}`,
    `${who}: mprotect ${span} ${prot}`,
  ],
  moveHuge({ random, who, step, span, count }) {
    const pages = count + random.pick([0, 0, HUGE_PAGES]);
    const target = random.pick([hugeEdge(random), random.between(0, 5) * HUGE_PAGES]);
    return [`${who}: mremap m${step} ${span} ${pages}p ${atPage(target, HUGE_ARENA)}`];
  },
} satisfies Record<string, (turn: Turn) => string[]>;

type Move = keyof typeof MOVES;
type Weights = Partial<Record<Move, number>>;

const ACCESS = { write: 6, read: 3, fork: 2, exit: 1 };
const FAMILIES = {
  cow: { ...ACCESS, fork: 4, exit: 2, madvise: 1 },
  vma: { ...ACCESS, mmap: 4, munmap: 2, mprotect: 5 },
  mremap: { ...ACCESS, mmap: 2, munmap: 1, mremap: 4 },
  files: { ...ACCESS, read: 6, mapObject: 5, munmap: 1, mprotect: 1, madvise: 1 },
  swap: { ...ACCESS, read: 6, fork: 3, reclaim: 2 },
  placement: { place: 7, release: 4, use: 2, fork: 1 },
  mixed: {
    ...ACCESS,
    mmap: 2,
    mapObject: 2,
    munmap: 1,
    mprotect: 2,
    mremap: 1,
    madvise: 1,
    reclaim: 1,
  },
  stack: {
    ...ACCESS,
    write: 3,
    grow: 7,
    mapStack: 2,
    mapBelow: 2,
    munmap: 2,
    mprotect: 2,
    mremap: 1,
  },
  guard: { place: 5, placeStack: 3, release: 4, use: 2, fork: 1 },
  lazyfree: { ...ACCESS, read: 4, free: 7, reclaim: 2, mprotect: 1, mapObject: 1 },
  populate: { ...ACCESS, write: 3, populate: 7, mprotect: 1, reclaim: 1 },
  around: {
    ...ACCESS,
    write: 3,
    read: 6,
    mapWide: 3,
    populate: 1,
    madvise: 3,
    mprotect: 1,
    reclaim: 1,
  },
  huge: {
    write: 7,
    peek: 4,
    fork: 3,
    exit: 2,
    advise: 2,
    mmap: 2,
    munmap: 1,
    mprotect: 2,
    deny: 1,
    madvise: 2,
    free: 1,
    moveHuge: 1,
    reclaim: 1,
  },
} satisfies Record<string, Weights>;

export type Family = keyof typeof FAMILIES;

export const FAMILY_NAMES = Object.keys(FAMILIES) as Family[];

function hugeOpening(random: Random): string[] {
  const mode = random.pick(['always', 'always', 'madvise']);
  return [
    `set thp ${mode}`,
    'spawn p0',
    `p0: mmap a ${HUGE_ARENA_PAGES}p rw ${atPage(0, HUGE_ARENA)}`,
    ...(mode === 'madvise' ? [`p0: madvise a[0:${2 * HUGE_PAGES}] hugepage`] : []),
    `p0: write a[${hugeEdge(random)}] 100`,
  ];
}

function opening(weights: Weights, random: Random): string[] {
  if (weights.advise) return hugeOpening(random);
  const lines: string[] = [];
  if (weights.grow) lines.push(`set stack_limit ${random.pick(['16p', '32p', '40p', '8M'])}`);
  if (weights.mapWide)
    lines.push(`set fault_around ${random.pick(['8K', '16K', '32K', '64K', '64K', '2M'])}`);
  if (weights.mapWide) lines.push('file data 20p');
  else if (weights.mapObject || weights.populate) lines.push('file data 12p');
  lines.push('spawn p0');
  if (weights.place) return lines;
  lines.push(`p0: mmap a ${PAGES}p rw ${weights.grow ? 'growsdown ' : ''}${atPage(0)}`);
  lines.push(`p0: write a[${random.between(0, 8)}:${random.between(9, 16)}] 100`);
  if (weights.mmap) lines.push(`p0: munmap a[${random.between(8, 12)}:${random.between(13, 20)}]`);
  return lines;
}

function drawTurn(random: Random, processes: Processes, step: number): Turn {
  const [who, placed] = random.pick([...processes]);
  const first = random.between(0, PAGES);
  const count = Math.min(random.pick([1, 1, 2, 3, 4, 6]), PAGES - first);
  const prot = random.pick(['rw', 'rw', 'rw', 'rw', 'rw', 'r', 'r', 'rx', 'none']);
  const span = `a[${first}:${first + count}]`;
  return { random, processes, placed, who, step, count, span, at: atPage(first), prot };
}

function drawHugeTurn(random: Random, processes: Processes, step: number): Turn {
  const turn = drawTurn(random, processes, step);
  const first = hugeEdge(random);
  const pages = random.pick([1, 3, HUGE_PAGES, HUGE_PAGES, HUGE_PAGES, 2 * HUGE_PAGES]);
  const count = Math.min(pages, HUGE_ARENA_PAGES - first);
  const prot = turn.prot === 'none' ? 'rw' : turn.prot;
  return {
    ...turn,
    count,
    prot,
    span: `a[${first}:${first + count}]`,
    at: atPage(first, HUGE_ARENA),
  };
}

function randomScenario(arch: ArchName, family: Family, seed: number): string {
  const random = new Random(`${arch} ${family} ${seed}`);
  const weights: Weights = FAMILIES[family];
  const moves = Object.entries(weights).flatMap(([move, n]) => Array<Move>(n).fill(move as Move));
  const lines = [`set arch ${arch}`, ...opening(weights, random)];
  const processes: Processes = new Map([['p0', new Map()]]);
  const draw = weights.advise ? drawHugeTurn : drawTurn;
  const steps = random.between(12, 36);
  for (let step = 1; step <= steps; step++) {
    lines.push(...MOVES[random.pick(moves)](draw(random, processes, step)));
  }
  return `${lines.join('\n')}\n`;
}

export function generate(
  folder: string,
  arch: ArchName,
  family: Family,
  firstSeed: number,
  count: number,
): void {
  mkdirSync(folder, { recursive: true });
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const path = join(folder, `${family}-${String(seed).padStart(3, '0')}.scn`);
    // Overwriting a scenario would leave the recording beside it describing another.
    writeFileSync(path, randomScenario(arch, family, seed), { flag: 'wx' });
    console.log(path);
  }
}
