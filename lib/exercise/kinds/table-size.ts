// The size of a page table: linear, and in levels, for a process with code, a heap and a stack.
import { sum } from 'd3-array';
import { count, listOf, number } from '../../text/index.ts';
import { amount, labelled } from '../forms.ts';
import { type Kind, sure } from '../kind.ts';
import { describeShape, machineOf } from './teaching.ts';

export const tableSize: Kind = {
  title: 'The size of a page table',
  lesson: 'page-table-levels',
  picture: ['space'],
  views: ['walk', 'space'],
  draft(random) {
    const levels = random.oneIn(4) ? 3 : 2;
    const [indexBits, entrySize] = [levels > 2 ? 3 : random.between(3, 5), random.pick([2, 4, 8])];
    const [entries, pages] = [2 ** indexBits, 2 ** (levels * indexBits)];
    const offsetBits = indexBits + Math.log2(entrySize);
    const shape = {
      offsetBits,
      addressBits: offsetBits + levels * indexBits,
      entrySize,
      levels,
      frames: 4 * entries + 16,
    };
    const [code, heap, stack] = [
      random.between(2, entries + 3),
      random.between(2, entries),
      random.between(1, entries / 2),
    ];
    const parts = [
      { name: 'code', first: 0, length: code, frame: 1 },
      {
        name: 'heap',
        first: random.between(code + 1, pages / 2),
        length: heap,
        frame: 2 * entries + 5,
      },
      { name: 'stack', first: pages - stack, length: stack, frame: entries + 5 },
    ];
    return {
      setup: machineOf(shape),
      lines: parts.map(
        ({ first, length, frame }) => `app: map ${first} frame=${frame} pages=${length}`,
      ),
      drawnAt: { event: 'command_end', nth: parts.length },
      form: labelled(
        [
          ['One linear table', amount('bytes')],
          [`${levels} levels, all tables together`, amount('bytes')],
        ],
        'Give each in bytes.',
      ),
      ask: "How much memory do the process's page tables take?",
      facts: () => [
        {
          paragraph: `${describeShape(shape)} An entry is ${entrySize} bytes. With ${levels} levels, every table fills exactly one page, and a lower table exists only if it is needed. A process uses just these pages:`,
        },
        {
          head: ['Part', 'First page', 'Last page'],
          rows: parts.map(({ name, first, length }) =>
            [name, first, first + length - 1].map(String),
          ),
        },
      ],
      solve(_, machine) {
        const bits = machine.mmu().levels.map((it) => it.bits);
        const given = machine.given(sure(machine.tasks()[0]).pid);
        // Each entry above the last level points at one table.
        const tables = bits.map((_, level) =>
          level === 0 ? 1 : given.filter((it) => it.level === level - 1).length,
        );
        const linear = 2 ** sum(bits) * entrySize;
        const total = sum(tables, (many, level) => many * 2 ** sure(bits[level]) * entrySize);
        const kinds = tables.map((many, level) =>
          count(
            many,
            level === levels - 1 ? 'page table' : level ? 'middle directory' : 'directory',
            level === levels - 1 ? 'page tables' : 'middle directories',
          ),
        );
        const spans = parts.map(({ name, first, length }) => {
          const [low, high] = [first, first + length - 1].map((it) => Math.floor(it / entries));
          return `the ${name} in ${low === high ? `number ${low}` : `numbers ${low} and ${high}`}`;
        });
        return {
          answer: `${linear} ${total}`,
          reason: `A linear table has an entry for each of the ${number(pages)} pages, used or not: ${number(pages)} × ${entrySize} = ${number(linear)} bytes.\nIn levels, page table 0 covers pages 0 to ${entries - 1}, number 1 the next ${entries}, and so on. That puts ${listOf(spans, 'and')}.\nSo there must be ${listOf(kinds, 'and')}: ${sum(tables)} × ${2 ** offsetBits} = ${number(total)} bytes.`,
        };
      },
    };
  },
};
