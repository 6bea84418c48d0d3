// The five mails and commits that the course is built on.

export interface Patch {
  readonly name: string;
  readonly date: string;
  readonly author: string;
  readonly title: string;
  /** Where it can be found. */
  readonly place: string;
  readonly problem: string;
  readonly idea: string;
  readonly cost: string;
  /** Its last lesson says more, and names the sources. */
  readonly since: string;
  readonly lessons: readonly string[];
  readonly benchmarks: readonly string[];
}

export const PATCHES: readonly Patch[] = [
  {
    name: 'a reverse map that fits in memory',
    date: 'March 2004',
    author: 'Andrea Arcangeli',
    title: '2.6.5-rc1-aa1',
    place: 'a mail to the linux-kernel list',
    problem:
      'A list of PTEs for every frame made fork slow, and filled the memory of large 32-bit machines.',
    idea: "Find a frame's PTEs through its file, or through an anon_vma, and keep nothing for each PTE.",
    cost: 'A walk must now search, and it tries VMAs that do not map the frame.',
    since:
      'It went into Linux 2.6.7, and is still the basis of the reverse map. Its lists are now interval trees.',
    lessons: ['who-maps-this-page', 'mapping-by-object', 'anon-vma-or-anonmm'],
    benchmarks: ['fork-test', 'low-memory'],
  },
  {
    name: 'pages without the zeros',
    date: 'June 2007',
    author: 'Davide Libenzi',
    title: 'MAP_NOZERO v2',
    place: 'a mail to the linux-kernel list',
    problem:
      'Clearing new pages was near the top of the profile, though programs overwrite them at once.',
    idea: "Skip the clear if the program asks, and the frame was last the same user's.",
    cost: 'One mistake in the rule leaks a secret, and the gain was small.',
    since:
      "Linux never took it. It went the other way: init_on_alloc clears the kernel's own memory too.",
    lessons: ['why-pages-are-zeroed', 'owner-rule', 'setuid-race'],
    benchmarks: ['ebizzy', 'kernel-build', 'busy-users', 'smiffy'],
  },
  {
    name: 'keeping programs in memory',
    date: 'June 2009',
    author: 'Wu Fengguang',
    title: 'vmscan: make mapped executable pages the first class citizen',
    place: 'Linux commit 8cab4754d2',
    problem: "Reading large files pushed running programs' code out of RAM.",
    idea: 'Keep code that has been used on the active list.',
    cost: 'It favours one kind of page, and any program can claim the favour by mapping a file as code.',
    since:
      'It went into Linux 2.6.31, and is still there. Refault detection and the multi-generational LRU now protect any page that is in use.',
    lessons: ['keeping-programs'],
    benchmarks: ['file-server', 'tight-desktop'],
  },
  {
    name: 'an anon_vma for each child',
    date: '2010',
    author: 'Rik van Riel',
    title: 'The anon_vma chain',
    place: 'Linux commit 5beb4930',
    problem:
      'A thousand children shared one anon_vma, so each walk tried them all, while the other CPUs waited for its lock.',
    idea: "Give each child an anon_vma of its own, and link its VMA to its ancestors' too.",
    cost: 'The links take memory, a merge can fail, and the first version had a bug that crashed machines.',
    since:
      'It went into Linux 2.6.34, and is still there. Per-VMA locks, in Linux 6.4, did the like for page faults.',
    lessons: ['thousand-children'],
    benchmarks: ['thousand-children', 'aim7'],
  },
  {
    name: 'finding free addresses quickly',
    date: 'June 2012',
    author: 'Rik van Riel',
    title: 'mm: scalable and unified arch_get_unmapped_area',
    place: 'a mail with a series of seven patches',
    problem:
      'With tens of thousands of VMAs, mmap spent its time passing over them in search of a gap.',
    idea: 'Let each node of the VMA tree note the largest gap beneath it, and use one search on every architecture.',
    cost: 'Every change to a VMA must update those notes.',
    since:
      "It was not merged, but Michel Lespinasse's rewrite of the search went into Linux 3.8. The maple tree of Linux 6.1 keeps the idea.",
    lessons: ['finding-a-hole', 'many-vmas', 'cache-colours'],
    benchmarks: ['fragmentation', 'search-steps'],
  },
];
