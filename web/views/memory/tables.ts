// Processes, their VMAs and entries, and the frames that those lead to.

import { count, filePage, hex, number } from '../../../lib/text/index.ts';
import { type FrameRecord, PAGE_SIZE, VM_FLAG } from '../../../wasm/index.ts';
import { keys } from '../../stage/keys.ts';
import type { Badge, TableSource } from '../../stage/picture.ts';
import { joined, type Lead, row, type Table } from '../../ui/tables/table.ts';
import { diskTable } from '../common/disk-drawing.ts';
import {
  frameOf,
  isOmitted,
  type Omitted,
  pagesOf,
  type ShownProcess,
  type ShownVma,
  shown,
} from '../common/processes.ts';
import { describeEntry } from '../common/words.ts';
import type { MemoryCapture, MemoryStep } from './capture.ts';
import { badgesOf, doingOf } from './emphasis.ts';

const BADGES: Record<Badge, string> = {
  fault: 'using it faulted',
  hit: 'the walk finds the frame here',
  miss: 'the walk does not find the frame here',
};

/** One that comes first hides what lies before the rows. */
function leadsOf<T extends object>(
  items: readonly (T | Omitted)[],
  what: (hidden: number) => string,
): Lead[] {
  return items.flatMap((item, index) =>
    isOmitted(item)
      ? [{ label: `Show ${index ? 'later' : 'earlier'} ${what(item.hidden)}`, pin: item.pin }]
      : [],
  );
}

function vmaKind({ file, pgoff, flags }: ShownVma): string {
  return joined(
    ', ',
    file ? `${file} from page ${pgoff}` : 'anonymous memory',
    flags & VM_FLAG.shared ? 'shared' : 'private',
    (flags & VM_FLAG.locked) > 0 && 'locked in RAM',
    (flags & VM_FLAG.nozero) > 0 && 'nozero',
  );
}

const rightsOf = ({ flags }: ShownVma): string =>
  joined(
    ', ',
    (flags & VM_FLAG.read) > 0 && 'read',
    (flags & VM_FLAG.write) > 0 && 'write',
    (flags & VM_FLAG.exec) > 0 && 'run',
  ) || 'none';

function processTable({ snapshot, about }: TableSource<MemoryCapture>): Table {
  const activity = doingOf(snapshot);
  return {
    caption: 'Processes',
    heads: ['Process', 'Doing', 'VMAs', 'Frames mapped'],
    rows: shown(snapshot.processes).map(({ pid, name, vmas, rss }) =>
      row(
        about(keys.process(pid)),
        name,
        activity?.pid === pid ? activity.text : 'nothing',
        number(vmas),
        number(rss),
      ),
    ),
    empty: 'There is no process.',
    leads: snapshot.processes
      .filter(isOmitted)
      .map(({ hidden, pin }) => ({ label: `Show other processes (${number(hidden)} more)`, pin })),
  };
}

function vmaTable({ snapshot, about }: TableSource<MemoryCapture>): Table {
  const processes = shown(snapshot.processes);
  return {
    caption: 'VMAs',
    heads: ['VMA', 'Pages', 'Permissions', 'Maps'],
    rows: processes.flatMap(({ name, areas }) =>
      shown(areas).map((vma) =>
        row(
          about(keys.vma(vma.id)),
          `${name}'s ${vma.name}`,
          number((vma.end - vma.start) / PAGE_SIZE),
          rightsOf(vma),
          vmaKind(vma),
        ),
      ),
    ),
    empty: 'There is no VMA.',
    leads: processes.flatMap(({ name, areas }) =>
      leadsOf(areas, (hidden) => `VMAs of ${name} (${number(hidden)} more)`),
    ),
  };
}

function entryTable(
  { name, pid, areas, stray }: ShownProcess,
  subject: TableSource<MemoryCapture>,
): Table {
  const { snapshot, about } = subject;
  const badges = badgesOf(snapshot);
  const rows = shown(areas).flatMap((vma) =>
    shown(vma.pages).map((page) => {
      const key = keys.page(pid, page.address);
      const badge = badges.get(key);
      const frame = snapshot.frames.find(({ pfn }) => pfn === frameOf(page));
      return row(
        about(key),
        page.name,
        joined('; ', describeEntry(page.entry, vma), badge && BADGES[badge]),
        frame ? String(frame.value) : 'no frame',
      );
    }),
  );
  if (stray) {
    const current = about(keys.page(pid, stray.address));
    rows.push(row(current, stray.name, `none: ${hex(stray.address)} is in no VMA`, 'no frame'));
  }
  return {
    caption: `${name}'s PTEs`,
    heads: ['Page', 'PTE', 'Contents'],
    rows,
    empty: 'It has no pages.',
    leads: shown(areas).flatMap((vma) =>
      leadsOf(vma.pages, (hidden) => `pages of ${vma.name} (${number(hidden)} more)`),
    ),
  };
}

export const isKernels = ({ use }: FrameRecord): boolean =>
  ['table', 'slab', 'driver'].includes(use);

export function purposeOf(frame: FrameRecord): string {
  const uses = {
    anon: frame.swapSlot ? `anonymous, also in swap slot ${frame.swapSlot}` : 'anonymous',
    file: `page cache: ${filePage(frame)}`,
    zero: 'the zero page',
    table: 'a page table',
    driver: "part of a driver's block",
    slab: 'small kernel objects, such as VMAs',
  };
  return frame.free ? 'free' : uses[frame.use];
}

function mappersOf({ pfn, mapcount }: FrameRecord, snapshot: MemoryStep): string {
  const names = pagesOf(snapshot)
    .filter((page) => frameOf(page) === pfn)
    .map(({ process, name }) => `${process.name}'s ${name}`);
  const others = mapcount - names.length;
  return joined(', ', ...names, others > 0 && `${count(others, 'PTE')} not listed`);
}

function frameTable({ snapshot, about }: TableSource<MemoryCapture>): Table {
  return {
    caption: 'Frames of RAM',
    heads: ['Frame', 'Use', 'Contents', 'Mapcount', 'Mapped by'],
    rows: snapshot.frames
      .filter((frame) => !isKernels(frame) || about(keys.frame(frame.pfn)))
      .map((frame) =>
        row(
          about(keys.frame(frame.pfn)),
          `Frame ${frame.pfn}`,
          purposeOf(frame),
          isKernels(frame) ? "the kernel's" : String(frame.value),
          number(frame.mapcount),
          mappersOf(frame, snapshot) || 'nobody',
        ),
      ),
    empty: 'No frame holds a page.',
  };
}

export function memoryTables(subject: TableSource<MemoryCapture>): Table[] {
  return [
    processTable(subject),
    vmaTable(subject),
    ...shown(subject.snapshot.processes).map((process) => entryTable(process, subject)),
    frameTable(subject),
    ...(subject.snapshot.disk.length > 0 ? [diskTable(subject.snapshot.disk, subject.about)] : []),
  ];
}
