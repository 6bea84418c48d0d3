// RSS and PSS after forks, writes and perhaps an exit.
import { rollups } from 'd3-array';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import { count, listOf } from '../../text/index.ts';
import { amount, labelled } from '../forms.ts';
import { type Kind, sure } from '../kind.ts';

const [PAGES, PAGE_KIB] = [8, 4];

export const pss: Kind = {
  title: 'RSS and PSS after forks',
  lesson: 'memory-use',
  picture: ['usage'],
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
          paragraph: `Pages are 4 KiB, and \`heap\` is ${PAGES} pages of private anonymous memory. \`heap[1:3]\` means pages 1 and 2. RSS counts each page that has a frame. PSS divides each among the processes that share its frame. These lines have run:`,
        },
        { history: setup },
        { paragraph: 'Now these run:' },
        { lines },
      ],
      solve(_, machine) {
        const { pid, rss } = sure(machine.tasks().find(({ name }) => name === asked));
        const { start } = sure(machine.vmas(pid)[0]);
        const sharers = machine
          .entries(pid, start, start + BigInt(PAGES) * PAGE_SIZE)
          .map(({ pfn }) => sure(machine.frame(pfn)).mapcount);
        const groups = rollups(
          sharers,
          (it) => it.length,
          (it) => it,
        ).sort(([a], [b]) => a - b);
        const share = Math.round(machine.usage(pid).pss / 1024);
        const kinds = groups.map(
          ([by, many]) => `${many} ${by > 1 ? `shared by ${by} processes` : 'of its own'}`,
        );
        const terms = groups.map(([by, many]) => `${many * PAGE_KIB}${by > 1 ? `/${by}` : ''}`);
        return {
          answer: `${rss * PAGE_KIB} ${share}`,
          reason: `A fork shares every frame, and a write gives the writer a frame of its own. So ${asked} has ${count(rss, 'page')} in RAM: ${listOf(kinds, 'and')}. RSS is ${rss} × ${PAGE_KIB} = ${rss * PAGE_KIB} KiB. PSS is ${terms.join(' + ')}, which comes to ${share} KiB.`,
        };
      },
    };
  },
};
