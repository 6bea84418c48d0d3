// The lines of /proc/PID/maps, and the figures that smaps adds under each.
import { pairs } from 'd3-array';
import { fail, quote, startOfLine } from '../text/index.ts';
import type { Notes, Reason } from './notes.ts';
import { ARM64_END, PAGE } from './writing.ts';

export interface Mapping {
  readonly line: number;
  readonly start: number;
  readonly end: number;
  /** As a scenario writes it. */
  readonly prot: string;
  readonly shared: boolean;
  readonly offset: number;
  /** Its device and inode. */
  readonly identity: string;
  /** Or a name such as `[heap]`, or nothing. */
  readonly path: string;
  /** In bytes, by smaps's names. */
  readonly sizes: Map<string, number>;
  flags: readonly string[];
}

const MAPPING =
  /^([\da-f]+)-([\da-f]+)\s+([r-][w-][x-])([ps])\s+([\da-f]+)\s+(\S+:\S+\s+\d+)(?:\s+(.*))?$/;
const FIGURE = /^(\w+):\s*(.*)$/;

const KERNEL_PAGE: Reason = [
  "page of the kernel's, such as [vsyscall]",
  "pages of the kernel's, such as [vsyscall]",
];

const REPEATED: Reason = [
  'mapping that a later line gives again',
  'mappings that later lines give again',
];
const ONE_PROCESS = 'give the maps of one process, in the order in which Linux prints them';

function mappingIn(text: string, line: number): Mapping | undefined {
  const [, start, end, rights = '', kind, offset, identity = '', path = ''] =
    MAPPING.exec(text) ?? [];
  if (!start) return undefined;
  const [from = 0, to = 0, at = 0] = [start, end, offset].map((it) => Number(`0x${it}`));
  return {
    ...{ line, start: from, end: to, offset: at, identity, path },
    prot: rights.replaceAll('-', '') || 'none',
    shared: kind === 's',
    sizes: new Map(),
    flags: [],
  };
}

function addFigure(mapping: Mapping, key: string, value: string, line: number, notes: Notes): void {
  const [, kib] = /^(\d+)\s+kB$/.exec(value) ?? [];
  if (key === 'VmFlags') mapping.flags = value.split(/\s+/);
  else if (kib && 1024 * Number(kib) <= Math.max(mapping.end - mapping.start, 2 ** 30))
    mapping.sizes.set(key, 1024 * Number(kib));
  else if (/^(Rss|Pss|Anonymous|Swap)$/.test(key))
    notes.unreadable(line, `expected a size in kB that fits the mapping, not ${quote(value)}`);
}

/** Linux prints from low addresses to high, and only one VMA is `[stack]`. */
function refuseSecondProcess(mappings: readonly Mapping[]): void {
  const stack = mappings.find(({ path }) => path === '[stack]');
  for (const [before, { line, start, end, path }] of pairs(mappings)) {
    if (end <= before.start)
      fail(
        startOfLine(line),
        `the addresses go back down after line ${before.line}, as if a second process began here; ${ONE_PROCESS}`,
      );
    if (stack && path === '[stack]' && start >= stack.end)
      fail(startOfLine(line), `line ${stack.line} has a [stack] too; ${ONE_PROCESS}`);
  }
}

/** A process runs on while its maps are read, so a VMA that changes may be printed twice. The later line counts. */
function withoutRepeats(mappings: readonly Mapping[], notes: Notes): Mapping[] {
  const kept: Mapping[] = [];
  for (const mapping of mappings) {
    for (let last = kept.at(-1); last && last.end > mapping.start; last = kept.at(-1)) {
      kept.pop();
      if (last.start < mapping.start) kept.push({ ...last, end: mapping.start });
      else notes.pass(REPEATED, last.line);
      notes.warn(
        mapping.line,
        `this mapping overlaps that of line ${last.line}, as when a process runs while its maps are read; this later line counts`,
      );
    }
    kept.push(mapping);
  }
  return kept;
}

/** From low addresses to high. */
export function readMappings(lines: readonly string[], notes: Notes): Mapping[] {
  const all: Mapping[] = [];
  let latest: Mapping | undefined;
  for (const [at, whole] of lines.entries()) {
    const text = whole.trim();
    const [mapping, [, key, value = ''] = []] = [
      mappingIn(text, at + 1),
      FIGURE.exec(text) ?? undefined,
    ];
    if (mapping?.path === '[rollup]')
      fail(startOfLine(at + 1), 'smaps_rollup has only totals; give smaps');
    if (key && latest) addFigure(latest, key, value, at + 1, notes);
    else if (text) latest = mapping;
    if (mapping && mapping.end > ARM64_END) notes.pass(KERNEL_PAGE, at + 1);
    else if (
      mapping &&
      mapping.start < mapping.end &&
      [mapping.start, mapping.end, mapping.offset].every((it) => it % PAGE === 0)
    )
      all.push(mapping);
    else if (text && !key) notes.unreadable(at + 1, `${quote(text)} is no line of maps or smaps`);
  }
  refuseSecondProcess(all);
  const mappings = withoutRepeats(all, notes);
  if (mappings.some(({ sizes }) => sizes.has('Rss')))
    for (const { line, sizes } of mappings)
      if (!sizes.has('Rss'))
        notes.warn(line, 'this mapping has no line for Rss, so none of it is counted as in RAM');
  return mappings;
}
