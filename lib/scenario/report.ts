// The report of `mmscope run --json`. Outside programs rely on its fields: see docs/cli.md.

import type {
  CommandRecord,
  EntryRecord,
  FrameRecord,
  LockRecord,
  VmaRecord,
} from '../../wasm/index.ts';
import {
  AnswerTooLong,
  type Counters,
  givesAddress,
  isAccess,
  isAtByte,
  MAX_RECORDS,
  type MachineView,
  PAGE_SIZE,
  type Time,
} from '../../wasm/index.ts';
import {
  fail,
  hex,
  InputError,
  MAX_PROBLEMS,
  number,
  type Problem,
  startOfLine,
} from '../text/index.ts';
import { type CgroupReport, cgroupFiles } from './cgroups.ts';
import type { Program } from './compile.ts';
import { isOvercommit, REFUSALS } from './refusals.ts';
import type { Settings } from './settings.ts';
import { Simulator } from './simulator.ts';
import { formatRights } from './values.ts';

export interface CommandResult {
  line: number;
  status: string;
  /** Why memory was not promised. */
  reason?: string;
  address?: string;
  faults?: number;
  major_faults?: number;
  values?: number[];
  /** After an access at a byte address. */
  physical?: string;
}

export interface VmaReport {
  start: string;
  end: string;
  perms: string;
  file?: string;
  offset?: number;
  anon_vma: number | null;
  anon_vma_chain: number[];
}

export interface PageReport {
  state: 'anon' | 'file' | 'zero' | 'swap';
  pte?: string;
  hardware_pte?: string;
  /** A PMD entry maps it, which is then its `pte`. */
  huge?: true;
  frame?: number;
  mapcount?: number;
  anon_vma?: number;
}

export interface ProcessReport {
  /** These three are in bytes. */
  rss: number;
  pss: number;
  uss: number;
  vmas: VmaReport[];
  pages: Record<string, PageReport>;
}

export interface Failure {
  line: number;
  column: number;
  message: string;
}

export interface Sample {
  /** Empty if its line gives none. */
  name: string;
  elapsed: number;
  counters: Counters;
}

export interface LockReport {
  acquisitions: number;
  contentions: number;
  waited: number;
  held: number;
}

export interface Report {
  settings: Settings;
  parameters: Program['parameters'];
  counters: Counters;
  time: Time;
  /** Sums by class; and the single locks that were most waited for, or else longest held. */
  locks: {
    classes: Record<string, LockReport>;
    top: (LockReport & { class: string; of: string })[];
  };
  /** The kernel's nanoseconds by function, the largest first. */
  profile: Record<string, number>;
  samples: Sample[];
  /** Each process that the OOM killer took, with the line that needed the memory. */
  oom_victims: { process: string; line: number }[];
  cgroups: Record<string, CgroupReport>;
  /** The first few `expect` lines or checks that failed. */
  failures: Failure[];
  results?: CommandResult[];
  processes?: Record<string, ProcessReport>;
}

export interface RunOptions {
  /** Also report each command's result, and the live processes. */
  readonly state?: boolean | undefined;
  /** Run the invariant checker after every command. */
  readonly check?: boolean | undefined;
  readonly onResult?: (command: CommandRecord, result: CommandResult) => void;
  /** How many of a read's values `onResult` needs. With `state` it gets them all. */
  readonly maxValues?: number;
}

const TOP_LOCKS = 20;
const MAX_VALUES = 10_000_000;
const MAX_SAMPLES = 100_000;

function refuseLongList(length: number, what: string, most = MAX_RECORDS): void {
  if (length > most) fail(undefined, `a report is limited to ${number(most)} ${what}`);
}

function resultOf(command: CommandRecord, values: number[]): CommandResult {
  const { line, verb, status, faults } = command;
  if (command.unmet) return { line, status: 'failed' };
  if (status === 'ENOMEM' && isOvercommit(command.refusal))
    return { line, status, reason: REFUSALS[command.refusal] };
  if (givesAddress(command)) {
    return status === 'ok' ? { line, status, address: hex(command.nameStart) } : { line, status };
  }
  if (verb === 'alloc_pages' && status === 'ok')
    return { line, status, physical: hex(command.nameStart) };
  if (verb === 'ptrace') return { line, status, values };
  if (!isAccess(command)) return { line, status };
  return {
    line,
    status,
    faults,
    major_faults: command.majorFaults,
    ...(verb === 'read' && { values }),
    ...(status === 'ok' && isAtByte(command) && { physical: hex(command.physical) }),
  };
}

function lockReports(machine: MachineView): Report['locks'] {
  const figures = ({ acquisitions, contentions, waited, held }: LockRecord): LockReport => ({
    acquisitions,
    contentions,
    waited,
    held,
  });
  return {
    classes: Object.fromEntries(machine.lockTotals().map((it) => [it.kind, figures(it)])),
    top: machine
      .locks('all')
      .slice(0, TOP_LOCKS)
      .map((it) => ({ class: it.kind, of: it.owner || String(it.object || ''), ...figures(it) })),
  };
}

function vmaReport(machine: MachineView, vma: VmaRecord): VmaReport {
  return {
    start: hex(vma.start),
    end: hex(vma.end),
    perms: formatRights(vma.flags),
    ...(vma.file && { file: vma.file, offset: Number(vma.pgoff * PAGE_SIZE) }),
    anon_vma: vma.anonVma || null,
    anon_vma_chain: machine.chain(vma),
  };
}

function pageReport(machine: MachineView, entry: EntryRecord, hardwarePtes: boolean): PageReport {
  if (entry.swapped) return { state: 'swap' };
  const bits = {
    pte: hex(entry.pte),
    ...(entry.huge && { huge: true as const }),
    ...(hardwarePtes && { hardware_pte: hex(entry.hardwarePte) }),
  };
  const { pfn: frame, use, mapcount, anonVma } = machine.frame(entry.pfn) as FrameRecord;
  if (use === 'zero') return { state: 'zero', ...bits };
  return use === 'file'
    ? { state: 'file', frame, mapcount, ...bits }
    : { state: 'anon', frame, mapcount, ...(anonVma > 0 && { anon_vma: anonVma }), ...bits };
}

export function processReports(machine: MachineView): Record<string, ProcessReport> {
  const { hardwarePtes } = machine.summary();
  let listed = 0;
  function counted<T>(ask: () => T[]): T[] {
    let items: T[] = [];
    try {
      items = ask();
      listed += items.length;
    } catch (error) {
      if (!(error instanceof AnswerTooLong)) throw error;
      listed = Number.POSITIVE_INFINITY;
    }
    refuseLongList(listed, 'pages and VMAs');
    return items;
  }
  return Object.fromEntries(
    machine.tasks().map(({ pid, name, rss }) => {
      const vmas = counted(() => machine.vmas(pid));
      const pages = vmas
        .flatMap(({ start, end }) => counted(() => machine.entries(pid, start, end)))
        .filter(({ remapped }) => !remapped)
        .map((entry) => [hex(entry.address), pageReport(machine, entry, hardwarePtes)]);
      const { pss, uss } = machine.usage(pid);
      const report = {
        ...{ rss: rss * Number(PAGE_SIZE), pss, uss },
        vmas: vmas.map((vma) => vmaReport(machine, vma)),
        pages: Object.fromEntries(pages),
      };
      return [name, report];
    }),
  );
}

/** What a run tells as it goes, and the machine no longer knows at its end. */
class Log {
  readonly failures: Failure[] = [];
  readonly results: CommandResult[] = [];
  readonly samples: Sample[] = [];
  readonly victims: Report['oom_victims'] = [];
  readonly #simulator: Simulator;
  readonly #options: RunOptions;
  /** By command, since in a parallel block several are under way. */
  readonly #values = new Map<number, number[]>();
  #valuesRead = 0;

  constructor(simulator: Simulator, options: RunOptions) {
    this.#simulator = simulator;
    this.#options = options;
    const { state, check, onResult, maxValues } = options;
    simulator.watch({
      onResult: state || check || onResult ? (it) => this.#finishCommand(it) : undefined,
      onValue: (value, ordinal) => this.#addValue(value, ordinal),
      maxValues: state ? undefined : onResult ? maxValues : 0,
      onSample: ({ name }) => this.#addSample(name),
      onVictim: (process) =>
        refuseLongList(this.victims.push({ process, line: simulator.line() }), 'OOM kills'),
      onUnmet: (describe) => this.#addFailure(describe),
      onMistake(problem) {
        throw new InputError([problem]);
      },
    });
  }

  #addFailure(describe: () => Problem): void {
    if (this.failures.length === MAX_PROBLEMS) return;
    const { place, message } = describe();
    this.failures.push({ line: place?.line ?? 0, column: place?.column ?? 1, message });
  }

  #addValue(value: number, ordinal: number): void {
    if (this.#options.state) refuseLongList(++this.#valuesRead, 'values read', MAX_VALUES);
    const earlier = this.#values.get(ordinal);
    if (earlier) earlier.push(value);
    else this.#values.set(ordinal, [value]);
  }

  #addSample(name: string): void {
    if (this.samples.length === MAX_SAMPLES) {
      const place = startOfLine(this.#simulator.line());
      fail(place, `a report is limited to ${number(MAX_SAMPLES)} samples`);
    }
    const { machine } = this.#simulator;
    const [{ now }, counters] = [machine.summary(), machine.counters()];
    this.samples.push({ name, elapsed: now, counters });
  }

  #finishCommand(command: CommandRecord): void {
    const { state, check, onResult } = this.#options;
    const result = resultOf(command, this.#values.get(command.ordinal) ?? []);
    this.#values.delete(command.ordinal);
    if (state) refuseLongList(this.results.push(result), 'results');
    onResult?.(command, result);
    const broken = check && this.#simulator.check();
    const place = startOfLine(command.line);
    if (broken) this.#addFailure(() => ({ place, message: `an invariant is broken: ${broken}` }));
  }
}

/** Runs a scenario to its end. Throws an InputError at a mistake that shows only as it runs. */
export async function runScenario(
  program: Program,
  options: RunOptions = {},
): Promise<{ report: Report; machine: MachineView }> {
  const simulator = await Simulator.start(program);
  const { failures, results, samples, victims } = new Log(simulator, options);
  simulator.runToEnd();
  const { machine, settings } = simulator;
  const { parameters } = program;
  const counters = machine.counters();
  const report = {
    settings,
    parameters,
    counters,
    time: machine.time(),
    locks: lockReports(machine),
    profile: Object.fromEntries(machine.profile().map((it) => [it.function, it.ns])),
    samples,
    oom_victims: victims,
    cgroups: Object.fromEntries(
      machine
        .cgroups()
        .slice(1)
        .map((it) => [it.name, cgroupFiles(it)]),
    ),
    failures,
  };
  return {
    report: options.state ? { ...report, results, processes: processReports(machine) } : report,
    machine,
  };
}
