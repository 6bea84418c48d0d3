// One frame's reverse map: the frame, what it points at, the places where a walk looks, and what
// the design costs in memory.

import { sum } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { count, number } from '../../../lib/text/index.ts';
import { Drawing, described, leftOf, middleOf, rightOf } from '../../stage/drawing.tsx';
import { keys } from '../../stage/keys.ts';
import { type Metrics, modestWidth } from '../../stage/metrics.ts';
import type { Surroundings } from '../../stage/picture.ts';
import type { Box, Node, Scene } from '../../stage/scene.ts';
import { bandNode } from '../../stage/shapes.tsx';
import { frameFacts } from '../common/facts.ts';
import { drawPadlock } from '../common/padlock.ts';
import type { RmapCapture, RmapStep, ShownRmap } from './capture.ts';
import { drawCrowd } from './crowd.tsx';
import { drawFileMap } from './file-shape.ts';
import { drawBlocks, drawPageTables, drawRing, drawVmaList } from './shapes.ts';
import { holderOf, keptIn, presentOf, unitOf, workingOf } from './words.ts';

const [TOP, HEAD, LANE, MEMORY] = [6, 50, 26, 40];

type DrawShape = (drawing: Drawing, rmap: ShownRmap, holder: Node, box: Box) => void;

function shapeOf({ shape, frame }: ShownRmap): DrawShape {
  if (shape === 'none') return drawPageTables;
  if (shape === 'direct' || shape === 'blocks') return drawBlocks;
  if (shape === 'family') return drawRing;
  return frame.use === 'file' && shape !== 'other' ? drawFileMap : drawVmaList;
}

function drawHead(drawing: Drawing, rmap: ShownRmap, narrow: boolean): Node {
  const { frame, name, shape, gone, lock } = rmap;
  const box = drawing.box(
    'rmap:frame',
    { x: 4, y: TOP, width: narrow ? 72 : 84, height: HEAD },
    {
      radius: 2,
      look: 'inked',
      lines: [
        { says: [`frame ${frame.pfn}`, `#${frame.pfn}`], size: 10, look: 'faint' },
        { says: String(frame.value), size: 16, look: 'value' },
        { says: [`mapcount ${number(frame.mapcount)}`, `×${frame.mapcount}`], size: 10 },
      ],
      standsFor: keys.frame(frame.pfn),
      facts: () => frameFacts(frame, []),
      ...described(
        `Frame ${frame.pfn}${name && `, which holds ${name}`}. Its struct page ${keptIn(rmap)}.`,
      ),
    },
  );
  const { title, detail } = holderOf(rmap);
  const place = {
    x: box.x + box.width + (narrow ? 18 : 34),
    y: TOP + 3,
    width: narrow ? 138 : 168,
    height: HEAD - 6,
  };
  const holder = drawing.box('rmap:holder', place, {
    radius: 12,
    look:
      gone && shape !== 'family'
        ? 'alarmed unfilled'
        : shape === 'none' || shape === 'direct'
          ? 'empty'
          : 'inked',
    lines: [
      { says: title, size: 12.5, look: 'strong', anchor: 'start' },
      { says: detail, size: 11, look: 'faint', anchor: 'start' },
    ],
    ...described(`${title}: ${detail}.${lock ? ` ${lock.holder} holds its lock.` : ''}`),
  });
  if (lock)
    drawPadlock(
      drawing,
      'rmap:padlock',
      { x: place.x + place.width - 16, y: middleOf(place).y - 2 },
      lock.pid,
    );
  if (shape !== 'none')
    drawing.arrow('rmap:pointer', [rightOf(box), leftOf(holder)], { look: 'inked' });
  return holder;
}

function drawProgress(drawing: Drawing, rmap: ShownRmap, x: number, room: number): void {
  const { walk, shape, near, crowd } = rmap;
  if (!walk) return;
  const byPte = shape === 'none' && !crowd;
  const work = byPte ? sum(near.slice(0, walk.visits), ({ scanned }) => scanned) : walk.visits;
  const unit = byPte ? (work === 1 ? 'PTE' : 'PTEs') : unitOf(rmap)[Number(work !== 1)];
  const look = `strong tinted ${work > walk.hits ? 'alarmed' : 'spared'}`;
  const style = { size: 11, look: 'faint', anchor: 'end', room } as const;
  drawing.text('rmap:work', number(work), x, TOP + 12, {
    size: 26,
    look,
    anchor: 'end',
    room,
    spoken: `${number(work)} ${unit} searched`,
  });
  drawing.text(
    'rmap:unit',
    [`${unit} searched${walk.done ? '' : ' so far'}`, `${unit} searched`, 'searched'],
    x,
    TOP + 33,
    style,
  );
  drawing.text(
    'rmap:found',
    `${number(walk.hits)} of ${number(rmap.frame.mapcount)} found`,
    x,
    TOP + 47,
    style,
  );
}

/** Both machines use one scale. It grows in leaps, so that a bar can be seen to grow. */
function drawMemory(
  drawing: Drawing,
  bytes: number,
  other: number,
  y: number,
  width: number,
): void {
  const full = 64 * 4 ** Math.max(0, Math.ceil(Math.log2(Math.max(1, bytes, other) / 64) / 2));
  const track = { x: 4, y: y + 20, width: width - 8, height: 10 };
  drawing.text(
    'rmap:bytes',
    [`Memory for all reverse maps: ${count(bytes, 'byte')}`, count(bytes, 'byte')],
    4,
    y + 10,
    { size: 11.5, look: 'strong', room: width - 8 },
  );
  drawing.box('rmap:scale', track, {
    look: 'well',
    layer: 'outer',
    radius: 2,
    tip: `The whole bar stands for ${count(full, 'byte')}.`,
  });
  if (bytes > 0)
    drawing.box(
      'rmap:memory',
      { ...track, width: scaleLinear([0, full], [1, track.width])(bytes) },
      { look: 'solid', radius: 2, grows: true },
    );
}

export function layOutRmap(
  { rmap, counters, views }: RmapStep,
  metrics: Metrics,
  { beside }: Surroundings<RmapCapture>,
): Scene {
  const drawing = new Drawing();
  const width = modestWidth(metrics);
  // Alone it has room for a large crowd.
  const body = {
    x: 4,
    y: TOP + HEAD + LANE,
    width: width - 8,
    height: views.length > 1 ? 128 : 210,
  };
  const end = body.y + body.height;
  if (rmap) {
    const holder = drawHead(drawing, rmap, width < 470);
    drawProgress(drawing, rmap, width - 6, width - holder.x - holder.width - 12);
    const present = presentOf(rmap);
    if (rmap.crowd) drawCrowd(drawing, rmap, rmap.crowd, holder, body);
    else shapeOf(rmap)(drawing, rmap, holder, { ...body, height: Math.min(body.height, 180) });
    if (present && !rmap.crowd)
      drawing.text('rmap:working', `${present.process}: ${workingOf(present, rmap)}`, 4, end + 8, {
        size: 11,
        look: 'faint',
        room: body.width,
      });
  } else {
    drawing.add(
      bandNode({
        key: 'band:rmap',
        note: 'no page is mapped yet',
        from: 0,
        ...body,
        y: TOP,
        height: end - TOP,
      }),
    );
  }
  const bytes = [counters.rmap_bytes, beside?.snapshot.counters.rmap_bytes ?? 0] as const;
  // A file's reverse map lies inside its VMAs, and takes no memory of its own.
  if (rmap?.frame.use !== 'file' || sum(bytes) > 0) drawMemory(drawing, ...bytes, end + 14, width);
  return drawing.scene(width, end + 14 + MEMORY);
}
