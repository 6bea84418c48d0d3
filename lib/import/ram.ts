// Where a machine's RAM is, in parts that do not overlap, and what it would take to free each.
import { sum } from 'd3-array';
import { bytes } from '../text/index.ts';

/** From the hardest to free to the easiest. */
export const FATES = {
  stays: 'Cannot be reclaimed',
  swap: 'Can go only to swap',
  cache: 'Can be reclaimed',
  free: 'Free',
} as const;
export type Fate = keyof typeof FATES;

const PARTS = {
  kernel: [
    'stays',
    "The kernel's own objects",
    'Slabs and stacks: VMAs, open files, sockets and the like.',
    'slabs',
  ],
  tables: [
    'stays',
    'Page tables',
    'They go only with the mappings that they describe.',
    'page-table-levels',
  ],
  locked: [
    'stays',
    'Locked pages',
    'Unevictable: kept in RAM by mlock, or in a file system with no disk.',
    'two-lists',
  ],
  hugetlb: ['stays', 'Reserved huge pages', 'Set aside for hugetlbfs, used or not.', 'huge-pages'],
  other: [
    'stays',
    'Not itemised',
    "The total less all the other parts: mostly drivers' buffers.",
    'memory-use',
  ],
  anon: [
    'swap',
    "Processes' own pages",
    'Heaps and stacks. They have no file to go back to.',
    'swap-and-oom',
  ],
  shmem: [
    'swap',
    'Shared memory and tmpfs',
    'Counted as cache by many tools, but it cannot be dropped.',
    'mapping-files',
  ],
  dirty: [
    'cache',
    'Dirty pages of files',
    'They must be written to the disk first.',
    'reclaim-today',
  ],
  file: [
    'cache',
    'Clean pages of files',
    'The page cache, with the code of programs. The disk has a copy.',
    'two-lists',
  ],
  slab: ['cache', "The kernel's caches", 'Mostly the names and inodes of files.', 'slabs'],
  free: [
    'free',
    'Free frames',
    'Nothing uses them. In time, the page cache fills most.',
    'direct-reclaim',
  ],
} as const satisfies Record<string, readonly [Fate, name: string, about: string, lesson: string]>;

export interface Part {
  readonly fate: Fate;
  readonly name: string;
  readonly about: string;
  /** The id of the lesson that explains it. */
  readonly lesson: string;
  readonly size: number;
}

/** Sizes are in bytes. */
export interface Ram {
  readonly total: number;
  /** In the order of their fates. None is empty. */
  readonly parts: readonly Part[];
  readonly swap?: { readonly total: number; readonly free: number } | undefined;
  /** The kernel's own estimate, MemAvailable. */
  readonly available?: number | undefined;
}

/** `anon` and `file` are whole LRU lists, so they include `shmem` and `dirty`. */
export type Figures = Partial<Record<Exclude<keyof typeof PARTS, 'other'>, number | undefined>>;

export function partsOf(total: number, figures: Figures): Part[] {
  const { anon = 0, file = 0 } = figures;
  const [shmem, dirty] = [Math.min(anon, figures.shmem ?? 0), Math.min(file, figures.dirty ?? 0)];
  const sizes = { ...figures, shmem, dirty, anon: anon - shmem, file: file - dirty };
  const all = { ...sizes, other: total - sum(Object.values(sizes)) };
  return Object.entries(PARTS)
    .map(([key, [fate, name, about, lesson]]) => ({
      fate,
      name,
      about,
      lesson,
      size: all[key as keyof typeof all] ?? 0,
    }))
    .filter(({ size }) => size > 0);
}

export function summaryOf({ total, parts, swap, available }: Ram): string[] {
  const of = (fate: Fate): number => sum(parts, (it) => (it.fate === fate ? it.size : 0));
  const room = !swap
    ? 'can go only to swap'
    : swap.total === 0
      ? 'could go only to swap, and there is none'
      : `can go only to swap, which has ${bytes(swap.free)} free`;
  return [
    `Of ${bytes(total)}, ${of('free') ? bytes(of('free')) : 'nothing'} is free, and ${of('cache') ? `reclaim could take back up to ${bytes(of('cache'))} of caches` : 'no cache is left to reclaim'}.`,
    ...(available === undefined
      ? []
      : [`So Linux reckons that ${bytes(available)} is available without swapping.`]),
    `Another ${bytes(of('swap'))} ${room}.`,
  ];
}
