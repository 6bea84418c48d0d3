// /proc/PID/maps or smaps as a scenario that makes the same VMAs, with as many pages in RAM and in swap.
import { sum } from 'd3-array';
import { bytes, fail, hex } from '../text/index.ts';
import { type Mapping, readMappings } from './maps-lines.ts';
import type { Notes } from './notes.ts';
import {
  comment,
  fileLine,
  type MappedFile,
  MIB,
  Names,
  PAGE,
  pagesOf,
  rangeOf,
  roleOf,
  scenarioOf,
  settingsFor,
  shortStem,
  stemOf,
} from './writing.ts';

/** A mapping, and how the scenario makes it. Sizes are in bytes. */
interface Area extends Mapping {
  readonly name: string;
  readonly file: MappedFile | undefined;
  /** Its own pages in RAM, the others there, and those in swap. */
  readonly written: number;
  readonly read: number;
  readonly swapped: number;
  /** The rights that it has until those pages are in place. */
  readonly firstProt: string;
  /** It would otherwise merge with the next. */
  apart?: boolean;
}

const isStack = ({ path, flags, shared }: Mapping): boolean =>
  !shared && (path === '[stack]' || flags.includes('gd'));
const isFile = ({ path }: Mapping): boolean => !/^(\[|$|\/dev\/zero)/.test(path);
const sizeOf = ({ sizes }: Mapping, key: string): number =>
  Math.floor((sizes.get(key) ?? 0) / PAGE) * PAGE;

function pagesIn(mapping: Mapping): Pick<Area, 'written' | 'read' | 'swapped' | 'firstProt'> {
  const { start, end, prot, shared, flags } = mapping;
  const rss = Math.min(sizeOf(mapping, 'Rss'), end - start);
  const written = shared ? 0 : isFile(mapping) ? Math.min(rss, sizeOf(mapping, 'Anonymous')) : rss;
  const swapped = shared ? 0 : Math.min(sizeOf(mapping, 'Swap'), end - start - rss);
  const wasWritable = written + swapped > 0 || (!shared && flags.includes('ac'));
  const firstProt =
    wasWritable && !prot.includes('w')
      ? 'rw'
      : rss > written && !prot.includes('r')
        ? 'rw'.slice(0, shared ? 2 : 1)
        : prot;
  return { written, read: rss - written, swapped, firstProt };
}

function areasOf(mappings: readonly Mapping[], files: Map<string, MappedFile>): Area[] {
  const [names, fileNames] = [new Names(), new Names()];
  function fileOf({ path, identity, offset, start, end }: Mapping): MappedFile {
    const file = files.get(identity + path) ?? {
      name: fileNames.fresh(stemOf(path, 'file')),
      path,
      size: 0,
    };
    file.size = Math.max(file.size, offset + end - start);
    files.set(identity + path, file);
    return file;
  }
  return mappings.map((it) => {
    const file = isFile(it) ? fileOf(it) : undefined;
    const name = file
      ? `${shortStem(file.name)}.${roleOf(it.prot)}`
      : stemOf(it.path.startsWith('[') ? it.path : '', 'anon');
    return { ...it, ...pagesIn(it), file, name: names.fresh(name) };
  });
}

/** Linux had a reason to keep these two apart, which the file does not show. */
function wouldMerge(low: Area, high: Area): boolean {
  return (
    low.end === high.start &&
    low.file === high.file &&
    (low.file ? low.offset + low.end - low.start === high.offset : !low.shared) &&
    low.shared === high.shared &&
    low.prot === high.prot &&
    (low.shared || low.firstProt.includes('w') === high.firstProt.includes('w')) &&
    isStack(low) === isStack(high) &&
    !high.apart
  );
}

function mapLine(area: Area, hasHeap: boolean): string {
  const { name, start, end, firstProt, shared, file, offset, apart, path } = area;
  if (hasHeap) return `brk ${name} ${pagesOf(end - start)} at=${hex(start)}`;
  const options = [
    shared && 'shared',
    file && `file=${file.name}`,
    file && offset > 0 && `offset=${pagesOf(offset)}`,
    `at=${hex(start)}`,
    !file && isStack(area) && 'growsdown',
    apart && 'noreserve',
  ];
  return `mmap ${name} ${pagesOf(end - start)} ${firstProt} ${options.filter(Boolean).join(' ')}${comment(file ? '' : path)}`;
}

/** The file says how many pages, and not which. So they are the lowest, or a stack's highest. */
function access(verb: string, area: Area, from: number, length: number): string[] {
  const start = isStack(area) ? area.end - from - length : area.start + from;
  return length > 0
    ? [`${verb} ${rangeOf(area.name, area.start, area.end - area.start, start, start + length)}`]
    : [];
}

function commandsFor(areas: readonly Area[], process: string): string[] {
  const heap = areas.findLast(
    ({ path, prot, apart, shared }) => path === '[heap]' && prot === 'rw' && !apart && !shared,
  );
  const section = (title: string, commands: readonly string[]): string[] =>
    commands.length > 0 ? ['', `# ${title}`, ...commands.map((it) => `${process}: ${it}`)] : [];
  const toSwap = section(
    'The pages in swap',
    areas.flatMap((it) => access('write', it, it.written + it.read, it.swapped)),
  );
  return [
    `spawn ${process}`,
    ...section(
      `The mappings${areas.some(({ apart }) => apart) ? '. "noreserve" only keeps two VMAs apart, as they were.' : ''}`,
      areas.map((it) => mapLine(it, it === heap)),
    ),
    ...toSwap,
    ...(toSwap.length > 0 ? ['reclaim all'] : []),
    ...section(
      'The pages in RAM',
      areas.flatMap((it) => [
        ...access('write', it, 0, it.written),
        ...access('read', it, it.written, it.read),
      ]),
    ),
    ...section(
      'The permissions that these have now',
      areas.flatMap((it) => (it.firstProt === it.prot ? [] : `mprotect ${it.name} ${it.prot}`)),
    ),
    ...section('Now the process is as the file shows it', ['sample']),
  ];
}

/** The app traces each page's fault, and stops at its limit of steps somewhere between this and 5 GiB. */
const MOST_DRAWN = 4096 * MIB;
const TOO_LARGE =
  'With over 4 GiB of pages, the app may stop early and draw too small an RSS. "mmscope run" has no such limit, and the app can draw the maps of this process.';
const NO_STACK = 'The file has no [stack], so it may show only a part of the process.';

function remarksOn(areas: readonly Area[], hasSizes: boolean): string[] {
  if (!hasSizes)
    return ['maps does not tell which pages are in RAM, so RSS is not known. smaps does.'];
  const total = (...keys: string[]): number =>
    sum(areas, ({ sizes }) => sum(keys, (it) => sizes.get(it)));
  const [rss, anonymous] = [total('Rss'), total('Anonymous')];
  return [
    `RSS is ${bytes(rss)}: ${bytes(anonymous)} of anonymous pages, and ${bytes(rss - anonymous)} of files and shared memory.`,
    `PSS is ${bytes(total('Pss'))}, and USS ${bytes(total('Private_Clean', 'Private_Dirty'))}.`,
    'smaps tells how many pages of each mapping are in RAM, but not which, nor who shares them. So the scenario matches only its RSS.',
  ];
}

export function importMaps(
  lines: readonly string[],
  notes: Notes,
): { scenario: string; remarks: string[] } {
  const files = new Map<string, MappedFile>();
  const areas = areasOf(readMappings(lines, notes), files);
  const top =
    areas.at(-1)?.end ??
    fail(
      notes.warnings[0]?.place,
      notes.warnings[0]?.message ?? 'this file has no mapping of a process',
    );
  for (let at = areas.length - 2; at >= 0; at--)
    (areas[at] as Area).apart = wouldMerge(areas[at] as Area, areas[at + 1] as Area);
  const hasSizes = areas.some(({ sizes }) => sizes.has('Rss'));
  const [swap, rss] = [sum(areas, (it) => it.swapped), sum(areas, (it) => it.written + it.read)];
  // A private file's own pages start as copies of cached ones, and each mapping may need page tables.
  const copied = sum(areas, (it) => (it.file ? it.written + it.swapped : 0));
  const ram = 64 * MIB + 1.02 * (Math.max(rss, swap) + copied) + 4 * PAGE * areas.length;
  const remarks = [
    ...remarksOn(areas, hasSizes),
    ...(areas.some(({ path }) => path === '[stack]') ? [] : [NO_STACK]),
    ...(rss + swap > MOST_DRAWN ? [TOO_LARGE] : []),
  ];
  const body = [
    ...settingsFor({ top, ram, vmas: areas.length, residency: hasSizes ? 'rss_only' : 'unknown' }),
    ...(hasSizes ? ['set disk instant'] : []),
    ...(swap > 0 ? [`set swap ${Math.ceil(swap / MIB) + 1}M`] : []),
    ...[...files.values()].map(fileLine),
    ...commandsFor(areas, stemOf(areas.find(({ file }) => file)?.path ?? '', 'app')),
  ];
  return {
    scenario: scenarioOf(`/proc/PID/${hasSizes ? 'smaps' : 'maps'}`, remarks, notes, body),
    remarks,
  };
}
