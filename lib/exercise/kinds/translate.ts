// Translate an address, given the page tables. Three last-level tables use the same three slots,
// so only a walk from the top finds the frame.
import type { TableStepRecord } from '../../../wasm/index.ts';
import { type MachineView, PAGE_SIZE } from '../../../wasm/index.ts';
import { hex, listOf } from '../../text/index.ts';
import { ADDRESS } from '../forms.ts';
import { type Block, eventsOf, type Kind, sure } from '../kind.ts';
import { type Random, upTo } from '../random.ts';

const NAMES = ['a', 'b', 'c'];
const PAGES = 3;

/** Three places, far enough apart to need different tables. */
function placesOn(arch: string, random: Random): bigint[] {
  const within = (low: number, high: number, shift: bigint): bigint =>
    BigInt(random.between(low, high)) << shift;
  const page = within(1, 500, 12n);
  if (arch === 'i386') {
    const first = within(1, 700, 22n) + within(0, 1, 21n) + page;
    return [first, first + within(1, 3, 22n), first + within(4, 12, 22n)];
  }
  const first = within(1, 240, 39n) + within(0, 500, 30n) + within(0, 500, 21n) + page;
  return [first, first + within(1, 4, 21n), first + within(1, 4, random.pick([30n, 39n]))];
}

function tablesOf(machine: MachineView, pid: number): Block {
  const tables = new Map<number, Map<number, number>>();
  for (const { start, end } of machine.vmas(pid)) {
    for (const { address, pfn } of machine.entries(pid, start, end)) {
      const steps: TableStepRecord[] = machine.walk(pid, address);
      steps.forEach(({ table, index }, level) => {
        const slots = tables.get(table) ?? new Map<number, number>();
        tables.set(table, slots.set(index, steps[level + 1]?.table ?? pfn));
      });
    }
  }
  return {
    head: ['Table', 'Slot → frame'],
    rows: [...tables]
      .sort(([a], [b]) => a - b)
      .map(([table, slots]) => [String(table), [...slots].map((it) => it.join(' → ')).join(', ')]),
  };
}

export const translate: Kind = {
  title: 'Translate an address',
  lesson: 'translating-an-address',
  picture: ['entries'],
  views: ['walk'],
  draft(random) {
    const arch = random.pick(['i386', 'x86-64']);
    const places = placesOn(arch, random);
    const pages = NAMES.flatMap((name) => upTo(PAGES).map((page) => `${name}[${page}]`));
    const [region, page] = [random.between(0, NAMES.length - 1), random.between(0, PAGES - 1)];
    const offset = BigInt(random.between(0x010, 0xfff));
    const address = sure(places[region]) + BigInt(page) * PAGE_SIZE + offset;
    return {
      setup: [
        `set arch ${arch}`,
        // Another process moves the frame numbers along.
        'spawn other',
        `other: mmap heap ${random.between(1, 60)}p rw`,
        'other: write heap',
        'spawn app',
        ...places.map((at, index) => `app: mmap ${NAMES[index]} ${PAGES}p rw at=${hex(at)}`),
        ...random.shuffled(pages).map((name) => `app: write ${name}`),
        // This empties the TLB, so that the read must walk.
        ...NAMES.map((name) => `app: mprotect ${name} r`),
      ],
      lines: [`app: read ${NAMES[region]}[${page}]`],
      form: ADDRESS,
      ask: `The process reads virtual address \`${hex(address)}\`. Which physical address does that reach?`,
      facts(machine) {
        const { pid } = sure(machine.tasks().at(-1));
        const bits = machine.summary().levels.map((level) => String(level.bits));
        const top = sure(machine.walk(pid, address)[0]).table;
        return [
          {
            paragraph: `On ${arch}, an address is cut into indices of ${listOf(bits, 'and')} bits, and then an offset of 12 bits. Frame n starts at physical address n × 0x1000.`,
          },
          {
            paragraph: `These are all the entries of a process's page tables, in decimal. Each table goes by the number of its frame. The top table is in frame ${top}.`,
          },
          tablesOf(machine, pid),
        ];
      },
      solve(outcomes) {
        const slots = eventsOf(outcomes, 'walk_step').map(({ index }) => String(index));
        const { pfn } = sure(eventsOf(outcomes, 'access_done')[0]).frame;
        return {
          answer: hex(BigInt(pfn) * PAGE_SIZE + offset),
          reason: `The indices are ${listOf(slots, 'and')}. They lead to frame ${pfn}, which starts at \`${hex(BigInt(pfn) * PAGE_SIZE)}\`. The offset, \`${hex(offset)}\`, is added unchanged: the walk is the same as for offset 0.`,
        };
      },
    };
  },
};
