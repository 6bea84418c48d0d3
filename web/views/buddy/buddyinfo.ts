// The line of /proc/buddyinfo, with what each part of it means written underneath.

import { number } from '../../../lib/text/index.ts';
import { type Drawing, described } from '../../stage/drawing.tsx';
import { MARGIN } from './words.ts';

const ZONE = 'Node 0, zone Normal';
const [COLUMN, ZONE_WIDTH, LINE] = [36, 150, 16];

/** Returns where it ends. */
export function drawBuddyinfo(
  drawing: Drawing,
  buddyinfo: readonly number[],
  top: number,
  width: number,
): number {
  const faint = { size: 11, look: 'faint' };
  const room = width - 2 * MARGIN;
  const column = Math.min(COLUMN, room / buddyinfo.length);
  const wide = room >= ZONE_WIDTH + column * buddyinfo.length;
  const [left, y] = [MARGIN + (wide ? ZONE_WIDTH : 0), top + 12];
  drawing.text(
    'buddyinfo',
    wide
      ? '/proc/buddyinfo counts the free blocks of each size'
      : [
          '/proc/buddyinfo: free blocks, over their size in frames',
          '/proc/buddyinfo, over sizes in frames',
        ],
    MARGIN,
    y,
    {
      ...{ size: 11, look: 'strong', room },
      ...described(
        `${ZONE} is all of this machine's RAM. Its free blocks of 1, 2, 4 … 1,024 frames: ${buddyinfo.join(', ')}.`,
      ),
    },
  );
  if (wide) {
    drawing.text('buddyinfo:zone', ZONE, MARGIN, y + LINE + 2, { size: 11, look: 'mono' });
    drawing.text('buddyinfo:zone:means', 'here, all of RAM', MARGIN, y + 2 * LINE, faint);
  }
  for (const [order, blocks] of buddyinfo.entries()) {
    const [x, key] = [left + (order + 1) * column, `buddyinfo:${order}`];
    const cell = { size: 11, anchor: 'end', room: column - 2 } as const;
    drawing.text(key, String(blocks), x, y + LINE + 2, { ...cell, look: 'mono' });
    drawing.text(`${key}:size`, [number(2 ** order), String(2 ** order)], x, y + 2 * LINE, {
      ...cell,
      size: 10,
      look: 'faint',
    });
  }
  const end = left + buddyinfo.length * column + MARGIN;
  drawing.text('buddyinfo:unit', ['frames in a block', 'frames', ''], end, y + 2 * LINE, {
    ...faint,
    room: width - end,
  });
  return y + 2 * LINE + 12;
}
