// Count the page faults that some reads and writes take, with or without a fork.
import { NUMBER } from '../forms.ts';
import type { Kind } from '../kind.ts';
import { upTo } from '../random.ts';

/** As many as the picture can show for two processes. */
const PAGES = 4;

export const faults: Kind = {
  title: 'Count the faults',
  lesson: 'fork-and-cow',
  picture: ['memory'],
  views: ['memory'],
  draft(random) {
    function range(longest: number): string {
      const length = random.between(1, longest);
      const first = random.between(0, PAGES - length);
      return length === 1 ? `heap[${first}]` : `heap[${first}:${first + length}]`;
    }
    const forks = !random.oneIn(4);
    // A write comes first, since fork leaves out the entries of a VMA that was never written.
    const setup = [
      'spawn ann',
      `ann: mmap heap ${PAGES}p rw`,
      `ann: write ${range(forks ? 2 : 1)} 7`,
      `ann: read ${range(2)}`,
      ...(forks ? ['ann: fork bob'] : []),
    ];
    const lines = upTo(random.between(3, 7)).map((index) => {
      const who = forks ? random.pick(['ann', 'bob']) : 'ann';
      return random.oneIn(2)
        ? `${who}: read ${range(4)}`
        : `${who}: write ${range(4)} ${11 + index}`;
    });
    return {
      setup,
      lines,
      form: NUMBER,
      ask: 'How many page faults do the numbered lines take, in all?',
      facts: () => [
        {
          paragraph: `On x86-64, with plenty of RAM, \`heap\` is ${PAGES} pages of private anonymous memory. A fault deals with one page, and reading a new page maps the zero page. \`heap[1:3]\` means pages 1 and 2. These lines have run:`,
        },
        { history: setup },
        { paragraph: 'Now these run:' },
        { lines },
      ],
      solve(outcomes) {
        const counts = outcomes.map(({ command }) => command.faults);
        return {
          answer: String(counts.reduce((sum, it) => sum + it)),
          reason: `Line by line, that is ${counts.join(' + ')}. A read faults at an empty entry. A write also faults at a read-only one, whether or not it then needs a copy.`,
        };
      },
    };
  },
};
