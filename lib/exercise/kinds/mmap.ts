// Where a mapping lands among holes of different sizes.
import { PAGE_SIZE } from '../../../wasm/index.ts';
import { count, hex } from '../../text/index.ts';
import { ADDRESS } from '../forms.ts';
import { type Kind, sure } from '../kind.ts';
import { upTo } from '../random.ts';

const NAMES = ['f', 'e', 'd', 'c', 'b', 'a'];

export const mmap: Kind = {
  title: 'Where does mmap land?',
  lesson: 'finding-a-hole',
  picture: ['gaps'],
  views: ['gaps'],
  draft(random) {
    const pages = random.between(3, 6);
    // The holes above this one are too small. Below it, they are of any size.
    const roomy = random.between(0, NAMES.length);
    const holes = upTo(NAMES.length).map((index) =>
      random.between(index === roomy ? pages : 1, index < roomy ? pages - 1 : pages + 2),
    );
    const lines = [`app: mmap new ${pages}p rw`];
    return {
      // Each hole is a mapping until all are in place, so the core chooses every address.
      setup: [
        'set arch i386',
        'spawn app',
        ...NAMES.flatMap((name, index) => [
          `app: mmap hole${index} ${holes[index]}p none`,
          `app: mmap ${name} ${random.between(1, 5)}p r`,
        ]),
        ...holes.map((_, index) => `app: munmap hole${index}`),
      ],
      lines,
      form: ADDRESS,
      ask: `The process asks \`mmap\` for ${pages} pages, anywhere. Which address does it return?`,
      facts(machine) {
        const { pid } = sure(machine.tasks()[0]);
        return [
          {
            paragraph: `A page is 0x1000 bytes. The gap tree puts a mapping as high as it can below \`mmap_base\`, which is \`${hex(sure(machine.areas(pid)).base)}\`. A process has only these VMAs. Each end is the first address beyond its VMA.`,
          },
          {
            head: ['VMA', 'Start', 'End'],
            rows: machine
              .vmas(pid)
              .map(({ start, end }) => [
                sure(machine.label(pid, start)).name,
                hex(start),
                hex(end),
              ]),
          },
        ];
      },
      solve([outcome]) {
        const start = sure(outcome).command.nameStart;
        const end = start + BigInt(pages) * PAGE_SIZE;
        return {
          answer: hex(start),
          reason: `The highest hole with room for ${count(pages, 'page')} ends at \`${hex(end)}\`. The mapping takes the top of it, so it starts \`${hex(end - start)}\` lower.`,
        };
      },
    };
  },
};
