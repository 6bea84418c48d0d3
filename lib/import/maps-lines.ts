// The lines of /proc/PID/maps, and the figures that smaps adds under each.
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
  all.sort((a, b) => a.start - b.start);
  const clash = all.findIndex((it, at) => it.start < (all[at - 1]?.end ?? 0));
  if (clash > 0)
    fail(
      startOfLine(all[clash]?.line ?? 1),
      `this mapping overlaps that of line ${all[clash - 1]?.line}; give the maps of one process`,
    );
  return all;
}
