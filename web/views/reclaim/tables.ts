// Reclaim as tables.

import { count, duration, number } from '../../../lib/text/index.ts';
import { listName } from '../../narration/reclaim.ts';
import type { TableSource } from '../../stage/picture.ts';
import { joined, row, type Table } from '../../ui/tables/table.ts';
import { diskTable } from '../common/disk-drawing.ts';
import { pagesOf } from '../common/processes.ts';
import { describeEntry } from '../common/words.ts';
import {
  isOom,
  type ListedPage,
  type ReclaimCapture,
  type ReclaimStep,
  type ShownList,
  showsLists,
} from './capture.ts';
import { contentsInWords, contentsOf, fenceKey, framesOf } from './fences.ts';
import { exemption, scoreInWords, scoreKey } from './scores.ts';
import type { Shadows } from './shadow-capture.ts';
import { outlook, shadowKey } from './shadows.ts';
import { evictedWords, listedKey, pteKey, rulingOf, stateOf, subjectOf } from './words.ts';

type Source = TableSource<ReclaimCapture>;

function listTable({ list, size, head, tail }: ShownList, { about }: Source): Table {
  const placeOf = (place: number): string =>
    joined(', ', number(place), place === 1 && 'head', place === size && 'tail');
  const rowsOf = (pages: readonly ListedPage[], first: number): Table['rows'] =>
    pages.map((it, at) =>
      row(
        about(listedKey(it)),
        it.name || 'unnamed',
        placeOf(first + at),
        String(it.pfn),
        stateOf(it),
      ),
    );
  const hidden = size - head.length - tail.length;
  return {
    caption: `The ${listName(list)} list`,
    heads: ['Page', 'Place', 'Frame', 'State'],
    rows: [...rowsOf(head, 1), ...rowsOf(tail, size - tail.length + 1)],
    empty: 'It is empty.',
    note: hidden > 0 ? `This leaves out ${count(hidden, 'page')} in the middle.` : undefined,
  };
}

function scanTable({ snapshot }: Source): Table {
  const [subject, ruling] = [subjectOf(snapshot), rulingOf(snapshot.event)];
  return {
    caption: 'The scan',
    heads: ['Page', 'Finding'],
    rows: [
      ...(subject && ruling
        ? [row(false, subject.name || `Frame ${subject.pfn}`, ruling.says)]
        : []),
      ...snapshot.evicted.map((it) => row(false, it.name, evictedWords(it))),
    ],
    empty: 'No page is being scanned.',
  };
}

function pteTable({ snapshot, about }: Source): Table {
  return {
    caption: 'PTEs and their accessed bits',
    heads: ['Page', 'PTE', 'Accessed bit'],
    rows: pagesOf({ processes: snapshot.processes ?? [] }).map(
      ({ process, name, address, entry, vma }) =>
        row(
          about(pteKey(process.pid, address)),
          `${process.name}'s ${name}`,
          describeEntry(entry, vma),
          entry?.present ? String(Number(entry.young)) : 'none',
        ),
    ),
    empty: 'No process maps a page.',
  };
}

function diskOf({ zone: { reads }, counters: { nr_writeback: writes } }: ReclaimStep): string {
  return reads + writes > 0
    ? `${count(reads, 'read')} and ${count(writes, 'write')} to do`
    : 'idle';
}

function watermarkTables({ snapshot, about }: Source): Table[] {
  const { zone, counters, now } = snapshot;
  const free = counters.nr_free_pages;
  const mark = (name: 'min' | 'low' | 'high', meaning: string): Table['rows'][number] => {
    const over = free - zone[name];
    const side = over === 0 ? 'at it' : `${number(Math.abs(over))} ${over > 0 ? 'above' : 'below'}`;
    return row(false, name, number(zone[name]), side, meaning);
  };
  const swap = `${number(zone.swapUsed)} of ${count(zone.swapSlots, 'slot')} used`;
  return [
    {
      caption: 'Free memory',
      heads: ['What', 'Now'],
      rows: [
        row(about('gauge'), 'Free frames', `${number(free)} of ${number(zone.frames)}`),
        row(about('kswapd'), 'kswapd', zone.kswapdAwake ? 'awake' : 'asleep'),
        row(false, 'Disk', diskOf(snapshot)),
        row(false, 'Swap', zone.swapSlots ? swap : 'none'),
        row(false, 'Modelled time', duration(now)),
      ],
    },
    {
      caption: 'The watermarks',
      heads: ['Watermark', 'Frames', 'Free memory is', 'Meaning'],
      rows: [
        mark('high', 'above it, kswapd goes to sleep'),
        mark('low', 'at it, kswapd wakes'),
        mark('min', 'at it, a process must reclaim for itself'),
      ],
    },
  ];
}

function cgroupTable({ snapshot: { groups }, about }: Source): Table {
  return {
    caption: 'Memory cgroups',
    heads: ['Cgroup', 'memory.current', 'memory.max', 'Frames charged to it'],
    rows: groups
      .slice(1)
      .map((it) =>
        row(
          about(fenceKey(it.id)),
          it.name,
          ...[it.figures.memory_current, it.figures.memory_max].map((size) =>
            count(framesOf(size), 'frame'),
          ),
          contentsInWords(contentsOf(it)),
        ),
      ),
    empty: 'There is none.',
  };
}

function scoreTable({ snapshot, about }: Source): Table {
  return {
    caption: 'OOM scores',
    heads: ['Process', 'Score', 'Made of'],
    rows: snapshot.scores.map((it) =>
      row(
        about(scoreKey(it.pid)),
        it.name,
        exemption(it, snapshot) ?? number(it.points),
        scoreInWords(it),
      ),
    ),
    empty: 'There is no process.',
  };
}

function shadowTable(shadows: Shadows, { about }: Source): Table {
  return {
    caption: 'Shadow entries',
    heads: ['Page', 'Refault distance', 'If it is read now'],
    rows: shadows.each.map((it) =>
      row(about(shadowKey(it)), it.name, number(it.distance), outlook(it, shadows)),
    ),
    empty: 'No page has been evicted.',
    note: `A page starts active up to a distance of ${number(shadows.room)}.`,
  };
}

export function reclaimTables(source: Source): Table[] {
  const { views, lists, disk, pressed, groups, shadows, event } = source.snapshot;
  const whole = showsLists(views);
  return [
    ...(views.includes('cgroups') || (whole && groups.length > 1) ? [cgroupTable(source)] : []),
    ...lists.map((list) => listTable(list, source)),
    ...(whole ? [scanTable(source), pteTable(source), diskTable(disk, source.about)] : []),
    ...(shadows ? [shadowTable(shadows, source)] : []),
    ...((whole && pressed) || views.includes('watermarks') ? watermarkTables(source) : []),
    ...(views.includes('oom') || isOom(event) ? [scoreTable(source)] : []),
  ];
}
