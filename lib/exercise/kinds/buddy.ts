// Blocks are taken and given back in 32 frames. No list ever offers a choice, so the rule alone decides.
import { PAGE_SIZE } from '../../../wasm/index.ts';
import { count, frameRange, number } from '../../text/index.ts';
import { labelled, NUMBER } from '../forms.ts';
import { eventsOf, type Kind, type Outcome, sure } from '../kind.ts';

const PAGE = Number(PAGE_SIZE);

const frameOf = ({ command }: Outcome): number => Number(command.nameStart) / PAGE;
const largestJoin = (outcome: Outcome): number =>
  2 ** sure(eventsOf([outcome], 'block_listed')[0]).order;

function explain(outcome: Outcome): string {
  const [taken] = eventsOf([outcome], 'block_taken');
  const { name } = outcome.command;
  if (!taken) {
    const joins = eventsOf([outcome], 'block_joined').length;
    const { pfn, order } = sure(eventsOf([outcome], 'block_listed')[0]);
    return `Freeing ${name} makes ${joins ? count(joins, 'join') : 'no join'}, and leaves a free block at ${frameRange(pfn, 2 ** order)}.`;
  }
  const { pfn, order, wanted } = taken;
  const cuts =
    order > wanted
      ? `, which is halved ${['once', 'twice'][order - wanted - 1] ?? count(order - wanted, 'time')}`
      : '';
  return `${name} needs a block of ${number(2 ** wanted)}. The smallest that will do is ${frameRange(pfn, 2 ** order)}${cuts}.`;
}

export const buddy: Kind = {
  title: 'The buddy allocator',
  lesson: 'buddy-allocator',
  picture: ['buddy'],
  views: ['buddy'],
  draft(random) {
    // At boot there is one block each of 1, 2, 4, 8 and 16. Taking blocks never puts two on a list.
    const surely = 2 ** random.between(0, 3);
    const held = [1, 2, 4, 8].filter((size) => size === surely || random.oneIn(2));
    const sizes = random.shuffled([
      random.between(3, 6),
      random.between(1, 2),
      random.between(2, 4),
    ]);
    const names = ['a', 'b', 'c'];
    const freed = random.shuffled(names).slice(0, 2);
    const free = [1, 2, 4, 8, 16].filter((size) => !held.includes(size));
    return {
      setup: [
        'set ram 128K',
        'set allocator buddy',
        ...held.map((size) => `alloc_pages used${size} ${size}p`),
      ],
      lines: [
        ...names.map((name, at) => `alloc_pages ${name} ${sizes[at]}p`),
        ...freed.map((name) => `free_pages ${name}`),
      ],
      form: labelled(
        [
          ...names.map((it) => [`${it}'s first frame`, NUMBER] as const),
          ['Frames in the last free block', NUMBER],
        ],
        'Give each in decimal.',
      ),
      ask: 'Where does each block start, and how large is the free block that the last step leaves?',
      facts: () => [
        {
          paragraph: `A buddy allocator has 32 frames. Its free blocks are ${free.map((size) => frameRange(size, size)).join('; ')}. A request is rounded up to a power of two, and takes the smallest free block that will do. When a block is halved, the lower half is used. A freed block is joined to its buddy for as long as that is free.`,
        },
        {
          head: ['Step', 'What happens'],
          rows: [
            ...names.map((name, at) => `${name} asks for ${count(sure(sizes[at]), 'frame')}`),
            ...freed.map((name) => `${name} is freed`),
          ].map((it, at) => [String(at + 1), it]),
        },
      ],
      solve: (outcomes) => ({
        answer: [...outcomes.slice(0, 3).map(frameOf), largestJoin(sure(outcomes.at(-1)))].join(
          ' ',
        ),
        reason: outcomes.map(explain).join('\n'),
      }),
    };
  },
};
