// Free memory against the watermarks.
import { count, duration, number } from '../../lib/text/index.ts';
import type { Picture } from '../engine/picture.ts';
import { row, type Subject, type Table } from '../tables/table.ts';

function diskOf({ zone: { reads }, counters: { nr_writeback: writes } }: Picture): string {
  return reads + writes > 0
    ? `${count(reads, 'read')} and ${count(writes, 'write')} to do`
    : 'idle';
}

export default function watermarkTables({ picture, about }: Subject): Table[] {
  const { zone, counters, now } = picture;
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
        row(about('status:disk'), 'Disk', diskOf(picture)),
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
