// The five mails and commits that the course is built on.

export interface Source {
  readonly date: string;
  readonly author: string;
  readonly title: string;
  /** Where it can be found. */
  readonly place: string;
  readonly problem: string;
  readonly idea: string;
  readonly fate: string;
  readonly lessons: readonly string[];
  readonly benchmarks: readonly string[];
}

export const SOURCES: readonly Source[] = [
  {
    date: 'March 2004',
    author: 'Andrea Arcangeli',
    title: '2.6.5-rc1-aa1',
    place: 'a mail to the linux-kernel list',
    problem:
      'A list of mappers for every frame made fork slow, and filled the memory of large 32-bit machines.',
    idea: "Find a page's mappers through its file, or through an anon_vma, and keep nothing for each mapper.",
    fate: 'In Linux 2.6.7, and still the basis of the reverse map.',
    lessons: ['who-maps-this-page', 'mapping-by-object', 'anon-vma-or-anonmm'],
    benchmarks: ['fork-test', 'low-memory'],
  },
  {
    date: 'June 2007',
    author: 'Davide Libenzi',
    title: 'MAP_NOZERO v2',
    place: 'a mail to the linux-kernel list',
    problem:
      'Clearing new pages was near the top of the profile, though programs overwrite them at once.',
    idea: "Skip the clear if the program asks, and the frame was last the same user's.",
    fate: 'Linux never took it.',
    lessons: ['why-pages-are-zeroed'],
    benchmarks: ['ebizzy', 'kernel-build', 'busy-users', 'smiffy'],
  },
  {
    date: 'June 2009',
    author: 'Wu Fengguang',
    title: 'vmscan: make mapped executable pages the first class citizen',
    place: 'Linux commit 8cab4754d2',
    problem: "Reading large files pushed running programs' code out of RAM.",
    idea: 'Keep code that has been used on the active list.',
    fate: 'In Linux 2.6.31.',
    lessons: ['two-lists', 'keeping-programs'],
    benchmarks: ['file-server', 'tight-desktop'],
  },
  {
    date: '2010',
    author: 'Rik van Riel',
    title: 'The anon_vma chain',
    place: 'Linux commit 5beb4930',
    problem:
      'A thousand children shared one anon_vma, so each walk tried them all, while the other CPUs waited for its lock.',
    idea: "Give each child an anon_vma of its own, and link its VMA to its ancestors' too.",
    fate: 'In Linux 2.6.34.',
    lessons: ['thousand-children', 'one-lock', 'three-locks'],
    benchmarks: ['thousand-children', 'aim7'],
  },
  {
    date: 'June 2012',
    author: 'Rik van Riel',
    title: 'mm: scalable and unified arch_get_unmapped_area',
    place: 'a mail with a series of seven patches',
    problem: 'With tens of thousands of VMAs, mmap spent its time crawling over them for a hole.',
    idea: 'Let each node of the VMA tree note the largest hole beneath it, and use one search on every architecture.',
    fate: "It was not merged. Michel Lespinasse's rewrite of the search went into Linux 3.8. The maple tree of 6.1 keeps the idea.",
    lessons: ['finding-a-hole', 'cache-colours'],
    benchmarks: ['fragmentation', 'search-steps'],
  },
];
