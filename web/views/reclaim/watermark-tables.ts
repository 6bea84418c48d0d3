// Free memory against the watermarks.

import { count, duration, number } from '../../../lib/text/index.ts';
import type { TableSource } from '../../stage/picture.ts';
import { row, type Table } from '../../ui/tables/table.ts';
import type { ReclaimCapture, ReclaimStep } from './capture.ts';

function diskOf({ zone: { reads }, counters: { nr_writeback: writes } }: ReclaimStep): string {
  return reads + writes > 0
    ? `${count(reads, 'read')} and ${count(writes, 'write')} to do`
    : 'idle';
}

export function watermarkTables({ snapshot, about }: TableSource<ReclaimCapture>): Table[] {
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
        row(about('status:kswapd'), 'kswapd', zone.kswapdAwake ? 'awake' : 'asleep'),
        row(about('status:disk'), 'Disk', diskOf(snapshot)),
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
