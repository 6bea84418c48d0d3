// The textbook's table: a column for each reference, and a row for each frame.

import { count } from '../../../lib/text/index.ts';
import { comparable, handOf, markOf, titleOf } from '../../../lib/trace/index.ts';
import { NOTED } from '../../../wasm/index.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Node, Scene } from '../../stage/scene.ts';
import { bandNode, cellNode, noteNode } from '../../stage/shapes.tsx';
import { textWidth } from '../../stage/text.ts';
import type { TextbookStep } from './capture.ts';
import { GRID, gridNode } from './shapes.tsx';
import { drawWorkingSet } from './working-set.ts';

const [LEFT, TITLE, NOTE] = [6, 22, 16];

export function layOutTextbook({ replays }: TextbookStep, { compact }: Metrics): Scene {
  const nodes: Node[] = [];
  const least = compact ? 356 : 480;
  let [y, width] = [4, least];
  for (const replay of comparable(replays)) {
    const { serial, columns, done, misses, frames } = replay;
    const tally = `: ${count(misses, 'miss', 'misses')}${done < replay.count ? ' so far' : ''}`;
    const title = titleOf(replay) + (done > 0 ? tally : '');
    const tip = `${count(done, 'reference')} of ${replay.count} are done.`;
    nodes.push(
      cellNode(
        `grid:${serial}:title`,
        { lines: [title], tone: 'title', tip },
        LEFT,
        y,
        least - 2 * LEFT,
        TITLE,
      ),
    );
    y += TITLE;
    const widest = textWidth(String(Math.max(0, ...columns.map(({ page }) => page))), 13);
    const pitch = Math.max(compact ? 25 : 34, widest + 12);
    // A long string moves on half a window at a time.
    const room = Math.min(columns.length, Math.floor((compact ? 300 : 700) / pitch));
    const half = Math.max(1, Math.floor(room / 2));
    const first = Math.max(
      0,
      Math.min(columns.length - room, (Math.floor((done - 1) / half) - 1) * half),
    );
    const mark = markOf(replay);
    const hand = handOf(replay) && `◂ ${handOf(replay)}`;
    const key = columns.length
      ? ['red: miss', 'green: hit', mark && `line: ${mark}`, hand].filter(Boolean).join(' · ')
      : `drawn up to ${NOTED.frames} frames and ${NOTED.references} references`;
    if (columns.length > 0 && replay.policy === 'working_set') {
      const own = drawWorkingSet(replay, { x: LEFT, y, first, room, pitch });
      nodes.push(...own.nodes);
      [y, width] = [own.height + 8, Math.max(width, own.width + LEFT)];
      continue;
    }
    if (columns.length > 0) {
      const box = {
        x: LEFT,
        y,
        width: GRID.label + room * pitch + 10,
        height: (frames + 2) * GRID.row,
      };
      nodes.push(gridNode({ key: `grid:${serial}`, replay, first, room, pitch, ...box }));
      [y, width] = [y + box.height, Math.max(width, box.width + 2 * LEFT)];
    }
    nodes.push(
      noteNode(`grid:${serial}`, key, { x: LEFT, y, width: least - 2 * LEFT, height: NOTE }),
    );
    y += NOTE + 8;
  }
  if (nodes.length > 0) return { nodes, edges: [], width, height: y };
  const box = { x: LEFT, y, width: width - 2 * LEFT, height: 60 };
  const band: Node = bandNode({ key: 'band:textbook', note: 'no replay yet', from: 0, ...box });
  return { nodes: [band], edges: [], width, height: 70 };
}
