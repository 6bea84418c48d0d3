// /proc/meminfo. Many of its lines count the same pages, so only some add up to the total.
import { sum } from 'd3-array';
import { fail, quote, startOfLine } from '../text/index.ts';
import type { Notes, Reason } from './notes.ts';
import { partsOf, type Ram } from './ram.ts';

const UNUSED: Reason = [
  'line that counts the same pages again, or is no part of RAM',
  'lines that count the same pages again, or are no part of RAM',
];

function readFigures(
  lines: readonly string[],
  notes: Notes,
): Map<string, { value: number; line: number }> {
  const figures = new Map<string, { value: number; line: number }>();
  for (const [at, text] of lines.entries()) {
    const [, key, value, unit] = /^\s*([\w()]+):\s*(\d{1,15})(\s+kB)?\s*$/.exec(text) ?? [];
    const earlier = figures.get(key ?? '');
    if (earlier)
      fail(startOfLine(at + 1), `line ${earlier.line} has ${key} too; give one copy of meminfo`);
    if (key && (unit || key.startsWith('HugePages_')))
      figures.set(key, { value: Number(value) * (unit ? 1024 : 1), line: at + 1 });
    else if (text.trim()) notes.unreadable(at + 1, `${quote(text.trim())} is no line of meminfo`);
  }
  return figures;
}

export function readMeminfo(lines: readonly string[], notes: Notes): Ram {
  const figures = readFigures(lines, notes);
  const unused = new Map(figures);
  function known(key: string): number | undefined {
    unused.delete(key);
    return figures.get(key)?.value;
  }
  const needed = (key: string): number =>
    known(key) ??
    fail(undefined, `this has no line for ${key} in kB; give the whole of /proc/meminfo`);
  const all = (...keys: string[]): number => sum(keys, known);
  const [total, free] = [needed('MemTotal'), needed('MemFree')];
  const anon = needed('Active(anon)') + needed('Inactive(anon)');
  const parts = partsOf(total, {
    ...{ free, anon },
    // Shmem also counts what is unevictable, and so on no anonymous list.
    shmem: Math.min(all('Shmem'), Math.max(0, anon - all('AnonPages') + all('Mlocked'))),
    file: needed('Active(file)') + needed('Inactive(file)'),
    dirty: all('Dirty', 'Writeback'),
    slab: known('KReclaimable') ?? all('SReclaimable'),
    kernel: all('SUnreclaim', 'KernelStack', 'Percpu'),
    tables: all('PageTables', 'SecPageTables'),
    locked: all('Unevictable'),
    hugetlb: known('Hugetlb') ?? all('HugePages_Total') * all('Hugepagesize'),
  });
  if (sum(parts, ({ size }) => size) > 1.02 * total)
    notes.warn(
      figures.get('MemTotal')?.line ?? 1,
      'the parts add up to more than this total, as they may inside a container',
    );
  const swap = figures.has('SwapTotal')
    ? { total: all('SwapTotal'), free: all('SwapFree') }
    : undefined;
  const available = known('MemAvailable');
  for (const { line } of unused.values()) notes.pass(UNUSED, line);
  return { total, parts, swap, available };
}
