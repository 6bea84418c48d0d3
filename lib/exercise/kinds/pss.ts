// RSS and PSS after forks, writes and perhaps an exit.
import { groups as groupsOf } from 'd3-array';
import { type EntryRecord, PAGE_SIZE } from '../../../wasm/index.ts';
import { count, listOf } from '../../text/index.ts';
import { amount, labelled } from '../forms.ts';
import { type Kind, sure } from '../kind.ts';

const [PAGES, PAGE_KIB] = [8, 4];

export const pss: Kind = {
  title: 'RSS and PSS after forks',
  lesson: 'memory-use',
  picture: ['pages'],
  views: ['usage'],
  draft(random) {
    const setup = [
      'spawn ann',
      `ann: mmap heap ${PAGES}p rw`,
      `ann: write heap[0:${random.between(4, 7)}]`,
    ];
    function write(who: string): string {
      const length = random.between(1, 3);
      const first = random.between(0, PAGES - length);
      return `${who}: write heap[${length > 1 ? `${first}:${first + length}` : first}]`;
    }
    const family = random.oneIn(4) ? ['ann', 'bob'] : ['ann', 'bob', 'cat'];
    const lines = ['ann: fork bob', write(random.pick(['ann', 'bob']))];
    if (family.length > 2) lines.push(`${random.pick(['ann', 'bob'])}: fork cat`);
    lines.push(write(random.pick(family)));
    const [asked, leaver] = random.shuffled(family);
    if (family.length > 2 && random.oneIn(4)) lines.push(`${leaver}: exit`);
    return {
      setup,
      lines,
      form: labelled(
        [
          [`RSS of ${asked}`, amount('KiB')],
          [`PSS of ${asked}`, amount('KiB')],
        ],
        'Give each in KiB, rounded to a whole number.',
      ),
      ask: `How much memory does ${asked} then use?`,
      facts: () => [
        {
          paragraph: `Pages are 4 KiB, and \`heap\` is ${PAGES} pages of private anonymous memory. \`heap[1:3]\` means pages 1 and 2. A child shares its parent's frames, until one of them writes and gets a copy of that page. RSS counts each page that has a frame. PSS divides each among the processes that share its frame. These lines have run:`,
        },
        { history: setup },
        { paragraph: 'Now these run:' },
        { lines },
      ],
      solve(_, machine) {
        const { pid, rss } = sure(machine.tasks().find(({ name }) => name === asked));
        const { start } = sure(machine.vmas(pid)[0]);
        const pagesOf = (of: number): EntryRecord[] =>
          machine.entries(of, start, start + BigInt(PAGES) * PAGE_SIZE);
        const others = machine.tasks().filter((it) => it.pid !== pid);
        const sharersOf = (frame: number): string[] =>
          others.flatMap((it) => (pagesOf(it.pid).some(({ pfn }) => pfn === frame) ? it.name : []));
        const groups = groupsOf(pagesOf(pid), ({ pfn }) => listOf(sharersOf(pfn), 'and')).map(
          ([sharers, pages]) => {
            const numbers = pages.map(({ address }) => String((address - start) / PAGE_SIZE));
            const { mapcount } = sure(machine.frame(sure(pages[0]).pfn));
            return {
              says: `${pages.length > 1 ? 'Pages' : 'Page'} ${listOf(numbers, 'and')}: ${sharers ? `still shared with ${sharers}` : `only ${asked}'s, after a write or an exit`}.`,
              term: `${pages.length * PAGE_KIB}${sharers ? `/${mapcount}` : ''}`,
            };
          },
        );
        const share = Math.round(machine.usage(pid).pss / 1024);
        return {
          answer: `${rss * PAGE_KIB} ${share}`,
          reason: [
            `${asked} has ${count(rss, 'page')} in RAM, so RSS is ${rss} × ${PAGE_KIB} = ${rss * PAGE_KIB} KiB.`,
            ...groups.map(({ says }) => says),
            `PSS is ${groups.map(({ term }) => term).join(' + ')}, which comes to ${share} KiB.`,
          ].join('\n'),
        };
      },
    };
  },
};
