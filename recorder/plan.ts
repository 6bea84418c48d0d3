// From a scenario to steps with plain names and numbers, refusing what a real kernel cannot be asked.

import type { Assignment, Command, Name, Quantity } from '../lib/scenario/index.ts';
import { compile, type Program, parseScenario, spell } from '../lib/scenario/index.ts';
import {
  fail,
  InputError,
  listOf,
  MAX_PROBLEMS,
  type Place,
  type Problem,
  quote,
} from '../lib/text/index.ts';
import { MAP_FLAG, type MapFlag } from '../wasm/index.ts';
import { ARCH_NAMES, type ArchName, isArchName, PAGE } from './arch.ts';

const VERBS = [
  'file',
  'spawn',
  'reclaim',
  'mmap',
  'munmap',
  'mprotect',
  'mremap',
  'madvise',
  'brk',
  'read',
  'write',
  'fork',
  'exit',
] as const;

const SETTINGS = ['arch', 'stack_limit', 'fault_around', 'thp'];

/** Where no architecture puts a real process's own program or stack. */
const FREE_AREA = { start: 0x10000000n, end: 0x40000000n };
const MAX_FILES = 64;
const MAX_FILE_BYTES = 32n * 2n ** 20n;

/** A name that the command does not have is empty, and a number 0. */
export interface Step {
  readonly verb: (typeof VERBS)[number];
  readonly place: Place;
  readonly process: string;
  /** The process, mapping or file that it makes. */
  readonly made: string;
  readonly file: string;
  readonly range: { readonly label: string; readonly first?: bigint; readonly end?: bigint };
  /** The address of an access that names no mapping. */
  readonly byte?: bigint;
  readonly size: bigint;
  readonly prot: bigint;
  readonly flags: bigint;
  readonly offset: bigint;
  readonly target: bigint;
  readonly value: bigint;
}

export interface Plan {
  readonly arch: ArchName;
  readonly steps: readonly Step[];
  /** The same scenario, for the simulator. */
  readonly program: Program;
}

const text = (name: Name | undefined): string => (name ? spell(name.template) : '');

function known(quantity: Quantity | undefined): bigint | undefined {
  if (typeof quantity !== 'object') return quantity;
  return fail(quantity.place, 'the recorder needs a plain number here');
}

const isMapping = ({ verb }: Step): boolean => ['mmap', 'mremap', 'brk'].includes(verb);

function stepOf(command: Command, earlier: readonly Step[]): Step {
  const { place, range, operands = {} } = command;
  const verb =
    VERBS.find((it) => it === command.verb) ??
    fail(place, `the recorder cannot run this command; it has ${listOf(VERBS, 'and')}`);
  const flags = command.operands?.flags ?? 0n;
  if (verb === 'reclaim' && !flags) fail(place, 'the recorder has only "reclaim all"');
  if ((verb === 'file' || verb === 'spawn') && flags) {
    fail(place, `the recorder's ${verb} takes no option but uid=`);
  }
  const hexIsName = earlier.some((it) => isMapping(it) && /^0x/i.test(it.made));
  return {
    verb,
    place,
    process: text(command.process),
    made: text(command.newProcess ?? command.newLabel ?? command.newFile),
    file: text(command.file),
    range: { label: text(range?.name), first: known(range?.first), end: known(range?.end) },
    byte: hexIsName ? undefined : known(command.byte),
    size: known(operands.size) ?? 0n,
    prot: known(operands.prot) ?? 0n,
    flags: known(operands.flags) ?? 0n,
    offset: known(operands.offset) ?? 0n,
    target: known(operands.target) ?? 0n,
    value: known(operands.value) ?? 0n,
  };
}

function checkSetting({ name, value, place }: Assignment): void {
  if (!SETTINGS.includes(name))
    fail(place, `the recorder cannot set ${name}; it can set only ${listOf(SETTINGS, 'and')}`);
  if (name === 'arch' && !isArchName(value))
    fail(place, `the recorder cannot boot ${value}, only ${listOf(ARCH_NAMES)}`);
}

function checkFile({ place, size }: Step, earlier: readonly Step[]): void {
  if (earlier.some(({ verb }) => verb === 'spawn')) {
    fail(place, 'the recorder needs every file before the first spawn');
  }
  if (size % BigInt(PAGE)) fail(place, 'the recorder needs a file of whole pages');
  const files = earlier.filter(({ verb }) => verb === 'file');
  if (
    files.length >= MAX_FILES ||
    files.reduce((sum, it) => sum + it.size, size) > MAX_FILE_BYTES
  ) {
    fail(
      place,
      `the recorder has room for ${MAX_FILES} files, of ${MAX_FILE_BYTES >> 20n}M in all`,
    );
  }
}

function checkAddress({ place }: Step, target: bigint, size: bigint): void {
  if (target < FREE_AREA.start || target + size > FREE_AREA.end) {
    const [start, end] = [FREE_AREA.start.toString(16), FREE_AREA.end.toString(16)];
    fail(place, `the recorder needs addresses between 0x${start} and 0x${end}`);
  }
}

/** Throws an InputError that lists what is wrong with the text, or cannot be recorded. */
export function planRecording(source: string): Plan {
  const program = compile(source);
  const { assignments, statements } = parseScenario(source);
  const problems: Problem[] = [];
  const steps: Step[] = [];

  function collect(check: () => void): void {
    try {
      check();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
  }

  for (const assignment of assignments) collect(() => checkSetting(assignment));
  for (const statement of statements) {
    collect(() => {
      if (!('verb' in statement)) {
        fail(statement.word, `the recorder cannot run ${quote(statement.word.text)}`);
      }
      const step = stepOf(statement, steps);
      if (step.verb === 'file') checkFile(step, steps);
      if (step.target || (isMapping(step) && hasFlag(step, 'fixed')))
        checkAddress(step, step.target, step.size);
      if (step.byte !== undefined) checkAddress(step, step.byte, 1n);
      steps.push(step);
    });
  }
  const { arch } = program.settings;
  if (problems.length > 0 || !isArchName(arch))
    throw new InputError(problems.slice(0, MAX_PROBLEMS));
  return { arch, steps, program };
}

export const hasFlag = ({ flags }: Step, name: MapFlag): boolean =>
  (Number(flags) & MAP_FLAG[name]) !== 0;
