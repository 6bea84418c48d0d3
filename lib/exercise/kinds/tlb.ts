// Hit or miss in a set-associative TLB, for reads in a row. One entry has the right tag but is not valid.
import type { MachineView } from '../../../wasm/index.ts';
import { hex } from '../../text/index.ts';
import { HEXADECIMAL, labelled, oneWordOf } from '../forms.ts';
import { type Block, eventsOf, type Kind, type Outcome, sure } from '../kind.ts';
import { upTo } from '../random.ts';
import { describeShape, machineOf } from './teaching.ts';

const [READS, WAYS, PAGES] = [4, 2, 8];

function tablesOf(machine: MachineView): Block[] {
  const runs = machine.given(sure(machine.tasks()[0]).pid);
  return [
    {
      head: ['Set', 'Tag', 'Frame', 'Valid'],
      rows: machine
        .tlbWays()
        .map(({ set, tag, pfn, valid }) => [
          String(set),
          hex(tag),
          String(pfn),
          valid ? 'yes' : 'no',
        ]),
      drawn: true,
    },
    {
      head: ['Page', 'Frame'],
      rows: runs.flatMap(({ index, pfn, count }) =>
        upTo(count).map((by) => [hex(index + by), String(pfn + by)]),
      ),
      drawn: true,
    },
  ];
}

const hits = (outcome: Outcome): boolean => eventsOf([outcome], 'tlb_hit').length > 0;

function explain(outcome: Outcome): string {
  const { page } = sure(eventsOf([outcome], 'address_cut')[0]);
  const { set, tag } = sure(eventsOf([outcome], 'tlb_lookup')[0]);
  return `\`${hex(outcome.command.target)}\` is page ${hex(page)}, so set ${set} and tag ${hex(tag)}: a ${hits(outcome) ? 'hit' : 'miss'}.`;
}

export const tlb: Kind = {
  title: 'TLB hit or miss?',
  lesson: 'paging-by-hand',
  picture: ['walk', 'sets'],
  views: ['walk', 'sets'],
  draft(random) {
    const [offsetBits, sets] = [random.between(5, 8), random.pick([2, 4])];
    const shape = { offsetBits, addressBits: offsetBits + 6, entrySize: 2, sets, ways: WAYS };
    const pages = random.shuffled(upTo(40)).slice(0, PAGES);
    const frames = random.shuffled(upTo(64)).slice(0, PAGES);
    const cached = pages
      .slice(0, 6)
      .filter(
        (page, at, all) => all.slice(0, at).filter((it) => it % sets === page % sets).length < WAYS,
      );
    const stale = random.pick(cached);
    const pool = [stale, sure(pages.at(-1)), ...random.shuffled(cached).slice(0, 2)];
    const addresses = upTo(READS).map(() =>
      hex(random.pick(pool) * 2 ** offsetBits + random.between(1, 2 ** offsetBits - 1)),
    );
    const frameOf = (page: number): number => sure(frames[pages.indexOf(page)]);
    return {
      setup: [
        ...machineOf(shape),
        ...pages.map((page) => `app: map ${page} frame=${frameOf(page)}`),
        ...cached.map(
          (page) => `app: tlb ${page} frame=${frameOf(page)}${page === stale ? ' invalid' : ''}`,
        ),
      ],
      lines: addresses.map((it) => `app: read ${it}`),
      form: labelled(
        [
          ...addresses.map(
            (it, at) => [`Read ${at + 1}, of ${it}`, oneWordOf(['hit', 'miss'])] as const,
          ),
          ['Physical address of the last', HEXADECIMAL],
        ],
        'For each read, type "hit" or "miss". The last box takes an address, in hexadecimal.',
      ),
      ask: 'The process reads these addresses, in order. Does each hit in the TLB?',
      facts: (machine) => [
        {
          paragraph: `${describeShape(shape)} Its TLB has ${sets} sets of ${WAYS} ways. The low bits of the page number choose the set, and the rest is the tag.`,
        },
        {
          paragraph:
            "After a miss, the translation takes a way of its set that is not valid, or else the least recently used. At the start, a set's first way is the less recently used. Frame numbers are in decimal.",
        },
        ...tablesOf(machine),
      ],
      solve(outcomes) {
        const { physical, target, address } = sure(outcomes.at(-1)).command;
        const { pfn } = sure(eventsOf(outcomes, 'access_done').at(-1)).frame;
        return {
          answer: [...outcomes.map((it) => (hits(it) ? 'hit' : 'miss')), hex(physical)].join(' '),
          reason: `${outcomes.map(explain).join('\n')}\nEach miss puts its page in the TLB. The last page is in frame ${pfn} and the offset is ${hex(target - address)}, so the address is ${pfn} × ${2 ** offsetBits} + ${target - address} = \`${hex(physical)}\`.`,
        };
      },
    };
  },
};
