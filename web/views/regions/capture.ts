// One whole address space, folded into as many rows as can be read.

import { greatest, minIndex, pairs, range, sum } from 'd3-array';
import { count } from '../../../lib/text/index.ts';
import { commandAddress, type Overrun, overrunAt, vmaName } from '../../../lib/timeline/index.ts';
import {
  isAccess,
  type MachineView,
  PAGE_SIZE,
  type SmapsRecord,
  type TaskRecord,
  VM_FLAG,
  type VmaRecord,
} from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';
import { focusOf } from '../common/focus.ts';
import { type Residency, residencyOf } from '../common/residency.ts';

export type Role = 'stack' | 'heap' | 'file' | 'anonymous';

/** VMAs that are drawn as one row. */
export interface Region extends SmapsRecord {
  readonly start: bigint;
  readonly end: bigint;
  readonly role: Role;
  readonly name: string;
  /** In bytes, without the gaps. */
  readonly size: number;
  readonly count: number;
  /** Its file has code that the process maps, so it is a program or a library. */
  readonly hasCode: boolean;
  /** The first few. */
  readonly vmas: readonly VmaRecord[];
}

export interface RegionsCapture {
  readonly process: TaskRecord | undefined;
  /** Some others, from the next one on. */
  readonly others: readonly TaskRecord[];
  readonly processes: number;
  /** From low to high. */
  readonly regions: readonly Region[];
  readonly residency: Residency;
  /** Where the step is. */
  readonly address: bigint | undefined;
  /** The stack that the step's access is about, if it has grown: where it starts now, and the bytes added. */
  readonly growth: { readonly start: bigint; readonly size: number } | undefined;
  /** The access that a stack could not grow to. */
  readonly overrun: Overrun | undefined;
}

export type RegionsStep = Snapshot & RegionsCapture;

const [ONE_EACH, MOST_ROWS, MOST_PIECES, OTHERS] = [14, 16, 6, 4];
/** Of more VMAs than this, those in the middle are not looked at one by one. */
const MOST_VMAS = 2000;
const FAR = 2n ** 32n;

const roleOf = ({ flags, heap, file }: VmaRecord): Role =>
  flags & VM_FLAG.growsdown ? 'stack' : heap ? 'heap' : file ? 'file' : 'anonymous';

type Group = readonly VmaRecord[];
const [firstOf, lastOf] = [
  (it: Group) => it[0] as VmaRecord,
  (it: Group) => it.at(-1) as VmaRecord,
];
const sizeOf = (group: Group): number => sum(group, ({ start, end }) => Number(end - start));

/** A file's VMAs go together, and so do anonymous ones that touch. */
function groupsOf(vmas: readonly VmaRecord[]): Group[] {
  const groups: VmaRecord[][] = [];
  for (const vma of vmas) {
    const last = groups.at(-1)?.at(-1);
    const alike =
      last &&
      last.file === vma.file &&
      roleOf(last) === roleOf(vma) &&
      (vma.file || last.end === vma.start);
    if (alike) groups.at(-1)?.push(vma);
    else groups.push([vma]);
  }
  return groups;
}

interface Row {
  readonly vmas: Group;
  /** How much of what matters is anonymous, and how much is of files. */
  readonly anonymous: number;
  readonly files: number;
  /** The program, the heap or the stack. */
  readonly special: boolean;
}

/** What is lost by drawing two rows as one. To mix files with anonymous memory hides most. */
function lossOf(low: Row, high: Row): number {
  const [anonymous, files] = [low.anonymous + high.anonymous, low.files + high.files];
  const apart = firstOf(high.vmas).start - lastOf(low.vmas).end > FAR;
  return (
    anonymous / 20 +
    files +
    8 * Math.min(anonymous, files) +
    (apart ? 2 ** 48 : 0) +
    (low.special || high.special ? 2 ** 50 : 0)
  );
}

/** Neighbours become one, until few are left. */
function fold(groups: readonly Group[], weigh: (group: Group) => number): Group[] {
  const stride = Math.ceil(groups.length / 200);
  const rows = range(0, groups.length, stride).map((at): Row => {
    const parts = groups.slice(at, at + stride);
    const weightOf = (ofFiles: boolean): number =>
      sum(parts, (it) => (Boolean(firstOf(it).file) === ofFiles ? weigh(it) : 0));
    const special = at === 0 || parts.some((it) => ['stack', 'heap'].includes(roleOf(firstOf(it))));
    return { vmas: parts.flat(), anonymous: weightOf(false), files: weightOf(true), special };
  });
  while (rows.length > MOST_ROWS) {
    const at = minIndex(pairs(rows, lossOf));
    const [low, high] = rows.slice(at, at + 2) as [Row, Row];
    rows.splice(at, 2, {
      vmas: [...low.vmas, ...high.vmas],
      anonymous: low.anonymous + high.anonymous,
      files: low.files + high.files,
      special: low.special || high.special,
    });
  }
  return rows.map(({ vmas }) => vmas);
}

const spanOf = (group: Group): Pick<VmaRecord, 'pid' | 'start' | 'end'> => ({
  ...firstOf(group),
  end: lastOf(group).end,
});

/** An import numbers its names only to keep them apart, so the picture says what they stand for. */
function plainName(name: string): string {
  const [, library] = /^([^+]+)\.bss\d*(\[.*\])?$/.exec(name) ?? [];
  if (library) return `${library}'s zeroed data`;
  return /^stack\d*\b/.test(name) ? "a thread's stack" : name.includes('+') ? 'anonymous' : name;
}

/** A row of several kinds goes by its largest part. */
function namesOf(machine: MachineView, group: Group, imported: boolean): [Role, name: string] {
  const mapped = group.filter(({ file }) => file);
  const [first, files] = [firstOf(group), new Set(mapped.map(({ file }) => file)).size];
  const role = roleOf(first);
  if (2 * sizeOf(mapped) > sizeOf(group)) {
    const { file = '' } = greatest(mapped, (it) => sizeOf([it])) ?? {};
    return ['file', files > 1 ? `${count(files, 'file')}: ${file}, …` : file];
  }
  if (files > 0) return ['anonymous', 'mostly anonymous'];
  if (role === 'heap') return [role, 'heap'];
  const name = vmaName(machine, first);
  if (role === 'stack') return [role, name.replace(/\[.*/, '')];
  return [
    role,
    group.length > 1 || /^anon\d*\b/.test(name) ? 'anonymous' : imported ? plainName(name) : name,
  ];
}

function regionOf(machine: MachineView, group: Group, imported: boolean): Omit<Region, 'hasCode'> {
  const [span, [role, name]] = [spanOf(group), namesOf(machine, group, imported)];
  return {
    ...{
      start: span.start,
      end: span.end,
      role,
      name,
      size: sizeOf(group),
      vmas: group.slice(0, MOST_PIECES),
    },
    count: machine.countVmas(span.pid, span.end) - machine.countVmas(span.pid, span.start),
    ...machine.smaps(span),
  };
}

function regionsOf(
  machine: MachineView,
  { pid, vmas: total }: TaskRecord,
  { rss, sharing }: Residency,
): Region[] {
  const half = MOST_VMAS / 2;
  const vmas =
    total > MOST_VMAS
      ? [...machine.vmas(pid, 0, half), ...machine.vmas(pid, total - half)]
      : machine.vmas(pid);
  const weigh = (group: Group): number =>
    rss ? machine.smaps(spanOf(group)).rss + sizeOf(group) / 1000 : sizeOf(group);
  const middle = total > MOST_VMAS ? [vmas.slice(half - 1, half + 1)] : [];
  const groups = middle[0]
    ? [...groupsOf(vmas.slice(0, half - 1)), ...middle, ...groupsOf(vmas.slice(half + 1))]
    : groupsOf(vmas);
  const code = new Set(
    vmas.flatMap(({ file, flags }) => (file && flags & VM_FLAG.exec ? file : [])),
  );
  return (total <= ONE_EACH ? vmas.map((it) => [it]) : fold(groups, weigh)).map((it) => {
    const region = { ...regionOf(machine, it, !sharing), hasCode: code.has(firstOf(it).file) };
    // What was not looked at is all that the rest leave of the whole.
    return region.count > it.length
      ? { ...region, size: region.size + machine.usage(pid).vsz - sizeOf(vmas) }
      : region;
  });
}

/** A name keeps its address, so what a stack has below its name is what it has grown by. */
function growthAt(
  { event, machine }: Tracepoint,
  regions: readonly Region[],
): RegionsCapture['growth'] {
  if (event.kind === 'stack_grown')
    return { start: event.vma.start, size: event.pages * Number(PAGE_SIZE) };
  const command = machine.command();
  if (!command?.name || !isAccess(command)) return undefined;
  const { nameStart } = command;
  const stack = regions.find(
    ({ role, start, end }) => role === 'stack' && start < nameStart && nameStart < end,
  );
  const isItsName = stack?.name === command.name;
  return stack && isItsName
    ? { start: stack.start, size: Number(nameStart - stack.start) }
    : undefined;
}

function refusedAddress({ event, machine }: Tracepoint): bigint | undefined {
  if (event.kind === 'stack_stopped' || event.kind === 'segv_unmapped') return event.address;
  const command = machine.command();
  return event.kind === 'command_end' && command?.status === 'SIGSEGV'
    ? commandAddress(command)
    : undefined;
}

export default function capture(tracepoint: Tracepoint): RegionsCapture {
  const { machine, settings } = tracepoint;
  const { pids, addresses } = focusOf(tracepoint);
  const process = pids.map((pid) => machine.task(pid)).find(Boolean) ?? machine.tasks(0, 1)[0];
  const [residency, pid] = [residencyOf(settings), process?.pid ?? 0];
  const others = [
    ...machine.tasks(pid + 1, OTHERS),
    ...machine.tasks(0, OTHERS).filter((it) => it.pid < pid),
  ];
  const regions = process ? regionsOf(machine, process, residency) : [];
  const refused = refusedAddress(tracepoint);
  return {
    ...{ process, residency, address: addresses[0], processes: machine.countTasks() },
    others: others.slice(0, OTHERS),
    regions,
    growth: growthAt(tracepoint, regions),
    overrun: refused === undefined ? undefined : overrunAt(machine, settings, pid, refused),
  };
}
