// The sentences of a teaching machine. They work each translation out as a textbook would.

import { geometryOf } from '../../lib/scenario/index.ts';
import { code, count, hex, listOf, number, type Phrase, say, who } from '../../lib/text/index.ts';
import { indexIn, tableName } from '../../lib/timeline/index.ts';
import { isAccess, OPTION } from '../../wasm/index.ts';
import type { Context, Sentences } from './context.ts';

function result({ command, machine, settings }: Context): Phrase {
  const { verb, status, process, offset, target, size, flags, physical } = command;
  const { table_levels } = geometryOf(settings);
  const invalid = flags & OPTION.invalid ? ', but is marked not valid' : '';
  if (isAccess(command))
    return status === 'ok'
      ? say`Virtual address ${code(hex(target))} is physical address ${code(hex(physical))}, which is ${number(physical)}.`
      : say`${code(hex(target))} has no physical address. A kernel would now take over; this machine has none, so the ${verb} ends.`;
  if (verb === 'segment')
    return say`Segment ${number(offset)} is ${count(size, 'byte')} long, and grows ${flags & OPTION.down ? 'down' : 'up'} from physical address ${number(target)}.`;
  if (verb === 'table')
    return say`The ${tableName(Number(size), table_levels, true)} lies in frame ${number(target)}.`;
  if (verb === 'tlb')
    return say`The TLB's entry for page ${code(hex(offset))} names frame ${number(target)}${invalid}.`;
  if (verb !== 'map')
    return say`${code(command.name || verb)} ${verb === 'spawn' ? 'is a new process, with nothing mapped' : 'notes the counters'}.`;
  const made = machine
    .given(command.pid, 0n, undefined, 1000)
    .filter(({ level }) => level === table_levels - 2).length;
  const tables = table_levels > 1 ? ` That makes ${count(made, 'page table')} for ${process}.` : '';
  return size > 1n
    ? say`The PTEs of pages ${number(offset)} to ${number(offset + size - 1n)} name frames ${number(target)} to ${number(target + size - 1n)}.${tables}`
    : say`The PTE of page ${number(offset)} names frame ${number(target)}${invalid}.${tables}`;
}

function physicalOf(pfn: number, { command, settings }: Context): Phrase {
  const size = BigInt(settings.page_size);
  const offset = command.target % size;
  return say`Its physical address is ${pfn} × ${number(size)} + ${number(offset)}, which is ${code(hex(BigInt(pfn) * size + offset))}.`;
}

/** Events that only a teaching machine has. */
export const TEACHING_SENTENCES = {
  address_cut({ page }, { command, machine, settings }) {
    const { levels } = machine.mmu();
    const bits = levels.at(-1)?.shift ?? 0;
    const offset = code(hex(command.target % BigInt(settings.page_size)));
    const indices = listOf(
      levels.map((it) => number(indexIn(it, command.target))),
      'and',
    );
    return say`A page has ${count(2 ** bits, 'byte')}, so the low ${count(bits, 'bit')} are the offset, ${offset}. The rest is page number ${code(hex(page))}${levels.length > 1 ? `, which is cut into the indices ${indices}` : ''}.`;
  },
  tlb_lookup: ({ set, tag }, { settings: { tlb_sets } }) =>
    tlb_sets === 1
      ? say`The TLB has one set, so the whole page number is the tag. The MMU looks for ${code(hex(tag))} in every way at once.`
      : say`The TLB has ${tlb_sets} sets, so the page number's low ${count(Math.log2(Number(tlb_sets)), 'bit')} choose set ${set}. The MMU looks there for the rest, the tag ${code(hex(tag))}.`,
  segment_chosen({ segment, offset }, { settings }) {
    const { address_bits, segment_bits } = geometryOf(settings);
    if (segment_bits === 0)
      return say`There is one base and one limit, so the whole address is the offset: ${number(offset)}.`;
    const largest = 2 ** (address_bits - segment_bits);
    const own =
      offset < 0
        ? `${number(offset + largest)}. This segment grows down, so that counts from the top end, ${number(largest)}: it is −${number(-offset)}`
        : number(offset);
    return say`The top ${count(segment_bits, 'bit')} choose${segment_bits > 1 ? '' : 's'} segment ${segment}. The rest is the offset, ${own}.`;
  },
  limit_checked({ task, segment, offset, verdict }, { machine }) {
    const limit = number(
      machine.segments(task.pid).find((it) => it.number === segment)?.limit ?? 0,
    );
    const [size, inside] = [number(Math.abs(offset)), offset < 0 ? 'no more than' : 'less than'];
    return {
      ok: say`${size} is ${inside} the limit, ${limit}, so the address lies inside the segment.`,
      outside: say`${size} is ${offset < 0 ? 'more than' : 'not less than'} the limit, ${limit}, so the address lies outside the segment: a segmentation fault.`,
      missing: say`${who(task)} has no segment ${segment}: a segmentation fault.`,
      read_only: say`The address lies inside the segment, but that is read-only: a protection fault.`,
    }[verdict];
  },
  base_added: ({ offset, physical }) =>
    say`The MMU adds the offset to the base: ${number(physical - offset)} ${offset < 0 ? '−' : '+'} ${number(Math.abs(offset))} = ${number(physical)}.`,
} satisfies Partial<Sentences>;

/** What is said in place of the usual sentence, where there is no kernel. */
export const BARE_SENTENCES: Partial<Sentences> = {
  boot(_, { settings }) {
    const { address_bits, page_size, table_levels } = geometryOf(settings);
    const how = table_levels
      ? `pages of ${count(page_size, 'byte')} and ${count(table_levels, 'level')} of page table`
      : 'segments in place of pages';
    return say`This is a teaching machine, with no kernel. It has addresses of ${address_bits} bits, ${how}.`;
  },
  spawn: ({ task }) => say`${who(task)} gets an address space of its own.`,
  switch_mm: ({ task, dropped }) =>
    say`The MMU now translates for ${who(task)}${dropped ? ', so the TLB is emptied' : ''}.`,
  access: ({ task }, { command, settings }) =>
    say`${who(task)} ${command.verb}s virtual address ${code(hex(command.target))}, which is ${number(command.target)}. The MMU sees its ${settings.address_bits} bits.`,
  tlb_hit: ({ frame }, context) =>
    say`A valid entry has that tag: a TLB hit. The page is in frame ${frame.pfn}, and no table is read. ${physicalOf(frame.pfn, context)}`,
  walk_step({ task, level, index, address, last }, { machine, settings }) {
    const { table_levels, tlb_ways } = geometryOf(settings);
    const entry = machine.given(task.pid, address, address + 1n)[level];
    const found = !entry?.valid
      ? 'is not valid'
      : last
        ? `names frame ${entry.pfn}`
        : `points at the ${tableName(level + 1, table_levels, true)} in frame ${entry.pfn}`;
    return say`${level === 0 && tlb_ways ? 'The TLB has no entry to use: a miss. ' : ''}The MMU reads entry ${number(index)} of the ${tableName(level, table_levels, true)}, which ${found}.`;
  },
  tlb_fill: ({ frame }, context) =>
    say`The page is in frame ${frame.pfn}${context.settings.tlb_ways ? ', and the TLB keeps that' : ''}. ${physicalOf(frame.pfn, context)}`,
  page_fault: ({ cause }) =>
    cause === 'empty'
      ? say`With no valid entry there is no frame, so the MMU raises a page fault.`
      : say`The PTE is read-only and this is a write, so the MMU raises a protection fault.`,
  access_done: ({ frame }, { command }) =>
    say`The ${command.verb} goes to that byte of frame ${frame.pfn}.`,
  command_end: (_, context) => result(context),
};
