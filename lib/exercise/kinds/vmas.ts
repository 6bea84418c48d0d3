// Split or merge: the VMAs after each of some calls on one mapping.
import { count, hex } from '../../text/index.ts';
import { labelled, NUMBER } from '../forms.ts';
import { eventsOf, type Kind, type Outcome, sure } from '../kind.ts';
import { type Random, upTo } from '../random.ts';

const [PAGES, CALLS, START] = [8, 4, 0x10000000];

type Page = 'rw' | 'r' | 'unmapped';

/** Changes `pages`, so that the next call is never an mprotect over a gap, and each changes something. */
function nextCall(pages: Page[], random: Random): string {
  const first = random.between(0, PAGES - 1);
  const was = pages[first];
  const longest = [...pages.slice(first), undefined].findIndex((it) => it !== was);
  const end = first + random.between(1, Math.min(3, longest));
  const range = `area[${end > first + 1 ? `${first}:${end}` : first}]`;
  const now = was !== 'rw' ? 'rw' : random.oneIn(3) ? 'unmapped' : 'r';
  pages.fill(now, first, end);
  if (was === 'unmapped')
    return `app: mmap more ${end - first}p rw at=${hex(START + first * 0x1000)}`;
  return now === 'unmapped' ? `app: munmap ${range}` : `app: mprotect ${range} ${now}`;
}

/** Such as `0–2 rw, 3 r, 5–7 rw`. */
function runsOf(pages: readonly Page[]): string {
  const firsts = upTo(PAGES).filter((page) => pages[page] !== pages[page - 1]);
  return firsts
    .flatMap((first, at) => {
      const last = (firsts[at + 1] ?? PAGES) - 1;
      return pages[first] === 'unmapped'
        ? []
        : `${first}${last > first ? `–${last}` : ''} ${pages[first]}`;
    })
    .join(', ');
}

function explain(outcome: Outcome, at: number, runs: string): string {
  const deeds = [
    eventsOf([outcome], 'vma_split').length > 0 && 'splits a VMA',
    eventsOf([outcome], 'vma_remove').length > 0 && 'removes the unmapped part',
    eventsOf([outcome], 'vma_new').length > 0 && 'makes a new VMA',
    eventsOf([outcome], 'vma_merge').length > 0 && 'merges its pages with a neighbour',
  ].filter(Boolean);
  return `Line ${at + 1} ${deeds.join(' and ') || 'changes one whole VMA'}, which leaves ${count(sure(outcome.tasks[0]).vmas, 'VMA')}${runs && `: pages ${runs}`}.`;
}

export const vmas: Kind = {
  title: 'Split or merge?',
  lesson: 'vmas',
  picture: ['maps'],
  views: ['maps'],
  draft(random) {
    const pages = upTo(PAGES).map((): Page => 'rw');
    const setup = [
      'spawn app',
      `app: mmap area ${PAGES}p rw at=${hex(START)}`,
      nextCall(pages, random),
    ];
    const calls = upTo(CALLS).map(() => ({ line: nextCall(pages, random), runs: runsOf(pages) }));
    const lines = calls.map(({ line }) => line);
    return {
      setup,
      lines,
      form: labelled(
        lines.map((_, at) => [`After line ${at + 1}`, NUMBER]),
        'Give each as a whole number.',
      ),
      ask: 'How many VMAs does the process have?',
      facts: () => [
        {
          paragraph:
            'A VMA is a run of pages with the same permissions, and Linux merges neighbours that have the same. `mprotect` changes permissions, and `munmap` removes pages. Pages are 0x1000 bytes, and `area[1:3]` means pages 1 and 2 of `area`. These lines have run:',
        },
        { history: setup },
        { paragraph: 'Now these run:' },
        { lines },
      ],
      solve: (outcomes) => ({
        answer: outcomes.map(({ tasks }) => sure(tasks[0]).vmas).join(' '),
        reason: outcomes.map((it, at) => explain(it, at, sure(calls[at]).runs)).join('\n'),
      }),
    };
  },
};
