// The course: three tracks, and the lessons of each in their order.
import { PATCHES, type Patch } from './patches.ts';

export interface Track {
  readonly title: string;
  readonly forWhom: string;
  readonly units: readonly {
    readonly title: string;
    readonly lessons: readonly string[];
    readonly patch?: Patch;
  }[];
  /** Said after its last lesson, with the pages that it names. */
  readonly after: string;
  readonly onwards: readonly (readonly [route: string, label: string])[];
}

export const TRACKS: readonly Track[] = [
  {
    title: 'Virtual memory',
    forWhom:
      'For a first course in operating systems. It needs only some programming, and stands alone. Each lesson names its chapters in OSTEP (Operating Systems: Three Easy Pieces) and in Silberschatz (Operating System Concepts, 10th edition).',
    units: [
      {
        title: 'Addresses',
        lessons: ['why-virtual-memory', 'translating-an-address', 'page-table-levels'],
      },
      {
        title: 'Page faults',
        lessons: ['first-page-fault', 'zero-page', 'fork-and-cow', 'memory-use'],
      },
      { title: 'The hardware', lessons: ['tlb', 'page-walk'] },
      { title: 'On paper', lessons: ['base-and-bounds', 'paging-by-hand'] },
      {
        title: 'When RAM is full',
        lessons: [
          'minor-and-major-faults',
          'textbook-to-linux',
          'optimum-and-clock',
          'second-chance',
          'working-set',
        ],
      },
    ],
    after:
      'You now know how an address is translated, what a page fault does, and what happens when RAM is full. For an exam, practise with the exercises. To see how a real kernel does all this, go on to the second track.',
    onwards: [
      ['exercises', 'Practise with the exercises'],
      ['lessons/vmas', 'Next track: Inside Linux'],
    ],
  },
  {
    title: 'Inside Linux',
    forWhom:
      "For those who have had that course, and want to read or tune the kernel. It shows Linux's own data structures, under their own names.",
    units: [
      { title: 'Mappings', lessons: ['vmas', 'mapping-files', 'reverse-map'] },
      { title: 'A real process', lessons: ['real-process', 'malloc-and-free'] },
      { title: 'Physical memory', lessons: ['buddy-allocator', 'slabs', 'huge-pages'] },
      {
        title: 'Reclaim',
        lessons: [
          'two-lists',
          'active-list',
          'scan-resistance',
          'swap-and-oom',
          'direct-reclaim',
          'oom-killer',
        ],
      },
      { title: 'Reclaim today', lessons: ['reclaim-today', 'container', 'overcommit'] },
      { title: 'Locks', lessons: ['one-lock', 'three-locks'] },
      { title: 'Races', lessons: ['two-faults', 'stale-tlb', 'deadlock'] },
    ],
    after:
      "You have met the main structures of Linux's mm/ folder. The third track shows why they look as they do: each was somebody's answer to a problem.",
    onwards: [
      ['lessons/who-maps-this-page', 'Next track: Five patches'],
      ['playground', 'Ask your own questions in the playground'],
    ],
  },
  {
    title: 'Five patches',
    forWhom:
      'For kernel newcomers and seminars. Each is a true story: a problem, an idea, what it cost, its benchmark, and what Linux has done since.',
    units: PATCHES.map((patch) => ({
      title: `${patch.date.slice(-4)}: ${patch.name}`,
      lessons: patch.lessons,
      patch,
    })),
    after:
      "That is the end of the course. Run the patches' benchmarks with figures of your own, or replay a real program's pages. Then open mm/ in Linux's source: the functions that you stepped through have the same names there.",
    onwards: [
      ['benchmarks', 'Run the benchmarks'],
      ['traces', "Replay a real program's pages"],
    ],
  },
];

export const lessonsOf = ({ units }: Track): string[] => units.flatMap(({ lessons }) => lessons);
