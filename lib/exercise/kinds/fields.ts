// Cut an address into its fields: for a TLB with sets, or for two levels of table.
import type { CommandRecord } from '../../../wasm/index.ts';
import { count, hex } from '../../text/index.ts';
import { indexIn } from '../../timeline/index.ts';
import { HEXADECIMAL, labelled } from '../forms.ts';
import { type Draft, eventsOf, type Kind, sure } from '../kind.ts';
import type { Random } from '../random.ts';
import { describeShape, machineOf, type Shape } from './teaching.ts';

const offsetOf = ({ target, address }: CommandRecord): bigint => target - address;

const whyOffset = ({ offsetBits }: Shape, command: CommandRecord): string =>
  `A page has ${count(2 ** offsetBits, 'byte')}, so the low ${offsetBits} bits are the offset, \`${hex(offsetOf(command))}\`.`;

function pose(
  shape: Shape,
  labels: readonly string[],
  more: string,
  random: Random,
): Omit<Draft, 'solve'> {
  const address = hex(random.between(2 ** (shape.addressBits - 2), 2 ** shape.addressBits - 1));
  return {
    setup: machineOf(shape),
    lines: [`app: read ${address}`],
    form: labelled(
      labels.map((it) => [it, HEXADECIMAL]),
      'Give each in hexadecimal, with or without 0x.',
    ),
    ask: `Cut the virtual address \`${address}\` into its fields.`,
    views: shape.ways ? ['walk', 'sets'] : ['walk'],
    drawnAt: { event: 'access' },
    until: { event: shape.ways ? 'tlb_lookup' : 'address_cut' },
    facts: () => [{ paragraph: `${describeShape(shape)} ${more}` }],
  };
}

function forTlb(random: Random): Draft {
  const [offsetBits, setBits, ways] = [
    random.between(5, 10),
    random.between(1, 3),
    random.pick([2, 4]),
  ];
  const shape = {
    offsetBits,
    addressBits: offsetBits + setBits + random.between(4, 7),
    sets: 2 ** setBits,
    ways,
  };
  const more = `Its TLB has ${shape.sets * ways} entries, and is ${ways}-way set associative. The low bits of the page number choose the set, and the rest is the tag.`;
  return {
    ...pose(shape, ['Page number', 'Offset', 'TLB set', 'TLB tag'], more, random),
    solve(outcomes) {
      const { command } = sure(outcomes[0]);
      const { page } = sure(eventsOf(outcomes, 'address_cut')[0]);
      const { set, tag } = sure(eventsOf(outcomes, 'tlb_lookup')[0]);
      return {
        answer: [page, offsetOf(command), set, tag].map(hex).join(' '),
        reason: `${whyOffset(shape, command)} The rest is the page number, \`${hex(page)}\`. The TLB has ${shape.sets * ways} / ${ways} = ${shape.sets} sets, so that number's low ${count(setBits, 'bit')} give set ${set}, and the rest is the tag, \`${hex(tag)}\`.`,
      };
    },
  };
}

function forTwoLevels(random: Random): Draft {
  const [offsetBits, entryBits] = [random.between(6, 10), random.between(1, 3)];
  const lower = offsetBits - entryBits;
  const shape = {
    offsetBits,
    addressBits: offsetBits + lower + random.between(3, 6),
    entrySize: 2 ** entryBits,
    levels: 2,
  };
  const more = `It has two levels: a page directory, and page tables. An entry is ${shape.entrySize} bytes, and each page table fills exactly one page.`;
  return {
    ...pose(shape, ['Directory index', 'Page-table index', 'Offset'], more, random),
    solve(outcomes, machine) {
      const { command } = sure(outcomes[0]);
      const indices = machine.mmu().levels.map((it) => hex(indexIn(it, command.target)));
      return {
        answer: [...indices, hex(offsetOf(command))].join(' '),
        reason: `${whyOffset(shape, command)} A page table holds ${2 ** offsetBits} / ${shape.entrySize} = ${2 ** lower} entries, so the next ${lower} bits are its index, \`${indices[1]}\`. The bits that are left are the directory's index, \`${indices[0]}\`.`,
      };
    },
  };
}

export const fields: Kind = {
  title: 'Cut an address into fields',
  lesson: 'paging-by-hand',
  picture: ['walk'],
  views: ['walk', 'sets'],
  draft: (random) => (random.oneIn(2) ? forTlb : forTwoLevels)(random),
};
