// Each address space from low addresses to high, with what /proc/PID/maps says of it.

import { count, hex, number } from '../../../lib/text/index.ts';
import { PAGE_SIZE } from '../../../wasm/index.ts';
import type { TableSource } from '../../stage/picture.ts';
import { type Row, row, type Table } from '../../ui/tables/table.ts';
import { isOmitted, type ShownProcess, shown } from '../common/processes.ts';
import type { MapsCapture } from './capture.ts';
import { mappedKey, mapsLine, smapsOf } from './layout.ts';

const kib = (bytes: number): string => `${number(Number((bytes / 1024).toFixed(1)))} KiB`;

function rangeRows({ areas }: ShownProcess, { about, snapshot }: TableSource<MapsCapture>): Row[] {
  const pages = (start: bigint, end: bigint): string => number((end - start) / PAGE_SIZE);
  return areas.flatMap((area, index) => {
    if (isOmitted(area))
      return [row(false, `${count(area.hidden, 'VMA')} not listed`, '', '', '', '', '')];
    const before = areas[index - 1] ?? { end: 0n };
    const from = isOmitted(before) ? area.start : before.end;
    const { id, name, start, end } = area;
    return [
      ...(from < start ? [row(false, 'free', hex(from), pages(from, start), 'none', '', '')] : []),
      row(
        about(mappedKey(id)),
        name,
        hex(start),
        pages(start, end),
        mapsLine(area),
        ...smapsOf(snapshot, area).slice(1, 3),
      ),
    ];
  });
}

export function mapTables(subject: TableSource<MapsCapture>): Table[] {
  const [processes, { residency }] = [shown(subject.snapshot.processes), subject.snapshot];
  return [
    {
      caption: 'Memory in use',
      heads: ['Process', 'RSS', 'PSS'],
      rows: processes.map(({ name, rss, pss }) =>
        row(
          false,
          name,
          residency.rss ? kib(rss * Number(PAGE_SIZE)) : 'not known',
          residency.sharing ? kib(pss) : 'not known',
        ),
      ),
      empty: 'There is no process.',
    },
    ...processes.map((process) => ({
      caption: `${process.name}'s address space, from low to high`,
      heads: ['Range', 'Starts at', 'Pages', 'Line of /proc/PID/maps', 'Rss, in kB', 'Pss, in kB'],
      rows: rangeRows(process, subject),
      empty: 'It has no VMA.',
    })),
  ];
}
