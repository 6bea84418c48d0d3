// Puts what the core finds wrong as it runs into words, at the place in the text.
import { LIMIT, type Mistake, type MistakeRecord, type UnmetRecord } from '../../wasm/index.ts';
import { count, number as grouped, hex, type Problem, quote } from '../text/index.ts';
import { DIVIDES_BY_ZERO, NEGATIVE_POWER, TOO_LARGE } from './arithmetic.ts';
import type { Program } from './compile.ts';
import type { Origin } from './emit.ts';
import { describeUnmet } from './expect.ts';
import { type Geometry, geometryOf } from './geometry.ts';
import { backwardRange, COUNT, outOfRange } from './values.ts';
import { tooManyTurns, tooMuchWork } from './work.ts';

function problemAt(program: Program, pc: number, describe: (origin: Origin) => string): Problem {
  const origin = program.origins.findLast((it) => it.pc <= pc) as Origin;
  const { line, column, length } = origin.place;
  return { message: describe(origin), place: { line, column, length } };
}

type TeachingMistake =
  | 'wide_address'
  | 'no_page'
  | 'no_frame'
  | 'no_index'
  | 'no_set'
  | 'no_tag'
  | 'no_segment'
  | 'frame_has_table'
  | 'frame_has_page'
  | 'table_placed'
  | 'no_room_for_table'
  | 'set_full'
  | 'already_cached'
  | 'long_segment'
  | 'segment_outside_ram'
  | 'too_many_spaces';

function teachingMistakes(
  geometry: Geometry,
  number: bigint,
): Record<TeachingMistake, () => string> {
  const { address_bits, page_size, ram, tlb_sets, tlb_ways, segment_bits } = geometry;
  const both = (value: bigint): string => (value > 9n ? `${value} (${hex(value)})` : `${value}`);
  const only = (noun: string, total: number | bigint): string =>
    `there is no ${noun} ${both(number)}; they are numbered 0 to ${both(BigInt(total) - 1n)}`;
  return {
    wide_address: () => `${hex(number)} does not fit in an address of ${address_bits} bits`,
    no_page: () => only('page', 2n ** BigInt(address_bits) / BigInt(page_size)),
    no_frame: () => `${only('frame', ram / page_size)}, unless you set more ram`,
    no_set: () => only('set', tlb_sets),
    no_segment: () => `${only('segment', 2 ** segment_bits)}, unless you set more segment_bits`,
    no_index: () => `an index is too large: that table's run from 0 to ${both(number - 1n)}`,
    no_tag: () => `this tag is too large: they run from 0 to ${both(number - 1n)}`,
    frame_has_table: () =>
      `frame ${both(number)} holds a page table. One that no "table" line has placed takes the highest unused frame`,
    frame_has_page: () => `frame ${both(number)} holds a page, so a table cannot lie there`,
    table_placed: () =>
      `that table is in frame ${both(number)} already; place a table once, before any line that needs it`,
    no_room_for_table: () =>
      'this needs another page table, and no frames are left for one; set more ram',
    set_full: () => `set ${number} of the TLB is full, as it has ${count(tlb_ways, 'way')}`,
    already_cached: () => `the TLB already has page ${both(number)}`,
    long_segment: () =>
      `a segment's limit can be at most ${both(number)}, since no offset is larger`,
    segment_outside_ram: () => `this segment does not lie inside the ${grouped(ram)} bytes of ram`,
    too_many_spaces: () => `a teaching machine is limited to ${LIMIT.spaces} processes`,
  };
}

export function mistakeProblem(program: Program, record: MistakeRecord): Problem {
  const name = quote(record.text);
  const number = BigInt.asIntN(64, record.number);
  const messages: Record<Mistake, (origin: Origin) => string> = {
    none: () => '',
    no_process: () => `no process is named ${name} yet; spawn or fork it before this line`,
    exited: () => `${name} exited on line ${number}, so it cannot run this`,
    process_exists: () => `there is already a process named ${name}, from line ${number}`,
    no_label: ({ command }) =>
      `${command?.tracee ? 'that' : 'this'} process has no mapping named ${name}: it needs an mmap that succeeds, ` +
      'in this process or in its parent before the fork',
    no_file: () => `no file is named ${name} yet; make it before this line`,
    file_exists: () => `there is already a file named ${name}`,
    no_group: () => `no cgroup is named ${name} yet; make it before this line`,
    group_exists: () => `there is already a cgroup named ${name}`,
    too_many_groups: () => `a scenario is limited to ${LIMIT.cgroups} cgroups`,
    backward_range: () => backwardRange(number),
    out_of_range: (origin) => outOfRange(origin.number?.kind ?? COUNT, number),
    divide_by_zero: () => DIVIDES_BY_ZERO,
    overflow: () => TOO_LARGE,
    not_a_number: () => `the arithmetic turns this into ${name}, which is not a number`,
    long_word: () => `the arithmetic makes this word longer than ${LIMIT.word_bytes} bytes`,
    too_many_names: () => `a scenario is limited to ${grouped(LIMIT.names)} different names`,
    too_many_jobs: () =>
      `a parallel block is limited to ${grouped(LIMIT.jobs)} lines; a loop whose lines are all one process's counts as one`,
    too_many_secrets: () => `a scenario is limited to ${LIMIT.secrets} different secrets`,
    below_zero: () => `page ${number} of this range would lie below address 0`,
    brk_after_malloc: () =>
      'malloc moves this heap by itself, so brk must come before the first malloc',
    no_references: () => 'there is nothing to replay yet; give a "references" line first',
    empty_random: () => `random needs a number above 0, but this is ${number}`,
    negative_power: () => NEGATIVE_POWER,
    endless_wait: () => 'this waits for a child that no line is going to end',
    past_queue: ({ command }) =>
      `the queue ${quote(command?.queue?.word.text ?? '')} ` +
      (number === 0n
        ? 'is empty'
        : `ends at index ${number - 1n}, and this takes from beyond that`),
    queues_full: () =>
      `a scenario's queues are limited to ${grouped(LIMIT.queued)} mappings in all`,
    too_many_turns: tooManyTurns,
    too_much_work: tooMuchWork,
    clock_stands_still: () =>
      `a "parallel for" is limited to ${grouped(LIMIT.timeless_steps)} steps in a row that take no modelled time, ` +
      'since its time can never be up; give the loop some work, such as "compute 1us"',
    too_many_processes: () =>
      `a scenario is limited to ${grouped(LIMIT.processes)} processes at once`,
    too_few_cpus: () =>
      `with a schedule each task needs a CPU of its own, so this block needs "set cpus ${number}"`,
    no_cpu: () =>
      `there is no CPU ${number}; this machine's are numbered 0 to ${BigInt(program.settings.cpus) - 1n}`,
    deadlock: () => "the machine hangs here: tasks wait for each other's locks, for ever",
    ...teachingMistakes(geometryOf(program.settings), number),
    too_many_days: () => `a scenario is limited to ${LIMIT.days} days of modelled time`,
  };
  return problemAt(program, record.pc, messages[record.mistake]);
}

export function unmetProblem(program: Program, record: UnmetRecord): Problem {
  return problemAt(program, record.pc, ({ command }) => describeUnmet(record, command ?? {}));
}
