// Effective access time. The core counts the hits and the reads of tables, and the costs are given.
import { count } from '../../text/index.ts';
import { amount } from '../forms.ts';
import { eventsOf, type Kind } from '../kind.ts';
import { upTo } from '../random.ts';
import { machineOf } from './teaching.ts';

/** So a hit ratio is a multiple of 5%, and with RAM's cost a multiple of this, the answer is whole. */
const READS = 20;
const PAGE = 64;

export const accessTime: Kind = {
  title: 'Effective access time',
  lesson: 'tlb',
  picture: ['walk'],
  views: ['walk'],
  draft(random) {
    const [levels, misses] = [random.between(1, 4), random.between(1, 8)];
    const [lookup, ram] = [random.pick([1, 2, 5, 10, 20]), READS * random.between(3, 10)];
    const first = random.between(1, 7);
    // Each page misses once. The first is read twice at the start, to show a miss and then a hit.
    const pages = [
      0,
      ...upTo(READS - 1).map((at) => (at < misses ? at : random.between(0, misses - 1))),
    ];
    return {
      setup: [
        ...machineOf({ offsetBits: 6, addressBits: 6 + 4 * levels, levels, ways: 8 }),
        `app: map ${first} frame=${random.between(2, 40)} pages=${misses}`,
      ],
      lines: pages.map(
        (page) => `app: read ${(first + page) * PAGE + random.between(0, PAGE - 1)}`,
      ),
      form: amount('ns'),
      ask: 'What is the effective access time: how long does one read take, on average?',
      caption: 'One read that misses in the TLB',
      drawnAt: { event: 'tlb_fill' },
      until: { event: 'command_end', nth: 2 },
      facts: () => [
        {
          paragraph: `A machine has ${count(levels, 'level')} of page table, kept in RAM, and no cache but its TLB. Every read first looks in the TLB. On a miss, the MMU reads one entry from each level. Then the data is read. There are no page faults.`,
        },
        {
          head: ['What', 'Value'],
          rows: [
            ['Looking in the TLB', `${lookup} ns`],
            ['One read of RAM', `${ram} ns`],
            ['TLB hit ratio', `${((READS - misses) * 100) / READS}%`],
          ],
        },
      ],
      solve(outcomes) {
        const [hits, walked] = [
          eventsOf(outcomes, 'tlb_hit').length,
          eventsOf(outcomes, 'walk_step').length,
        ];
        const [reads, missed] = [outcomes.length, outcomes.length - hits];
        const [hit, miss] = [lookup + ram, lookup + ram + (walked / missed) * ram];
        const answer = String((hits * hit + missed * miss) / reads);
        return {
          answer,
          reason: `A hit takes ${lookup} + ${ram} = ${hit} ns. A miss also reads ${count(walked / missed, 'table entry', 'table entries')}, so it takes ${hit} + ${walked / missed} × ${ram} = ${miss} ns. The average is ${hits / reads} × ${hit} + ${missed / reads} × ${miss} = ${answer} ns.`,
        };
      },
    };
  },
};
