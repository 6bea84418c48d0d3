// The buddy allocator's blocks.

import { count, frameRange, number } from '../../../lib/text/index.ts';
import { Drawing } from '../../stage/drawing.tsx';
import { isNarrow, type Metrics } from '../../stage/metrics.ts';
import type { Picture } from '../../stage/picture.ts';
import type { Scene } from '../../stage/scene.ts';
import { row } from '../../ui/tables/table.ts';
import { drawBuddyinfo } from './buddyinfo.ts';
import { type BuddyCapture, type BuddyStep, NEAR_ORDER } from './capture.ts';
import { drawCloseUp } from './close-up.ts';
import { drawOverview } from './overview.ts';
import { blockKey, MARGIN, namesOf, sizeOf } from './words.ts';

const NO_BUDDY = 'This machine keeps no blocks. Add "set allocator buddy".';

function layOut(step: BuddyStep, metrics: Metrics): Scene {
  const { views, buddyinfo } = step;
  const [drawing, width] = [new Drawing(), Math.min(metrics.width, 740)];
  if (buddyinfo.length === 0) {
    drawing.text('buddy:none', NO_BUDDY, MARGIN, 12, { look: 'faint' });
    return drawing.scene(width, 26);
  }
  let y = views.includes('blocks') ? drawOverview(drawing, step, width) : 0;
  if (views.includes('buddy')) y = drawCloseUp(drawing, step, y, width, isNarrow(metrics));
  return drawing.scene(width, drawBuddyinfo(drawing, buddyinfo, y, width));
}

export default {
  layOut,
  leads: true,
  emphasise({ event, chosen = -1 }) {
    if (event.kind !== 'block_split') return { active: [blockKey(chosen), `large:${chosen}`] };
    const upper = blockKey(chosen + 2 ** event.order);
    return { active: [blockKey(chosen), upper], origins: new Map([[upper, blockKey(chosen)]]) };
  },
  tables: ({ snapshot: { buddyinfo, blocks, near }, about }) => [
    {
      caption: 'The free lists',
      heads: ['Order', 'Block size', 'Free blocks'],
      rows: buddyinfo.map((it, order) =>
        row(
          false,
          String(order),
          `${count(2 ** order, 'frame')}, ${sizeOf(2 ** order)}`,
          number(it),
        ),
      ),
      empty: NO_BUDDY,
    },
    {
      caption: 'The blocks around this step',
      heads: ['Frames', 'Use'],
      rows: blocks
        .filter((it) => it.pfn < near + 2 ** NEAR_ORDER && it.pfn + it.count > near)
        .map((it) =>
          row(about(blockKey(it.pfn)), frameRange(it.pfn, it.count), namesOf(it)[0] ?? ''),
        ),
      empty: NO_BUDDY,
    },
  ],
} satisfies Picture<BuddyCapture>;
