// The working set: a row for each page, with a dot at each use and a bar for as long as it stays in the set.

import { count } from '../../../lib/text/index.ts';
import { workingSetAt } from '../../../lib/trace/index.ts';
import type { Replay } from '../../../wasm/index.ts';
import { Drawing, described } from '../../stage/drawing.tsx';
import type { Point, Scene } from '../../stage/scene.ts';
import { GRID } from './shapes.tsx';

const [ROW, TOP, DOT] = [20, 54, 10];

/** `room` columns from the `first`, each `pitch` wide. */
interface Span extends Point {
  readonly first: number;
  readonly room: number;
  readonly pitch: number;
}

/** Its size includes the place where it starts. */
export function drawWorkingSet(replay: Replay, { x, y, first, room, pitch }: Span): Scene {
  const drawing = new Drawing();
  const { serial, done, frames: window } = replay;
  const key = (...parts: (string | number)[]): string => ['set', serial, ...parts].join(':');
  const columns = replay.columns.slice(first, first + room);
  const sets = columns.map((_, at) => workingSetAt(replay, first + at));
  const pages = [...new Set([...columns.map(({ page }) => page), ...sets.flat()])].sort(
    (a, b) => a - b,
  );
  const leftOf = (at: number): number => x + GRID.label + (at - first) * pitch;
  const rowOf = (page: number): number => y + TOP + (pages.indexOf(page) + 0.5) * ROW;
  const bottom = y + TOP + pages.length * ROW;
  const label = (name: string, middle: number): void =>
    void drawing.text(key(name), name, leftOf(first) - 6, middle, {
      size: 11,
      look: 'faint',
      anchor: 'end',
    });

  const from = Math.max(first, done - window);
  if (done > from)
    drawing.box(
      key('window'),
      { x: leftOf(from), y: y + 2, width: (done - from) * pitch, height: bottom - y },
      {
        look: 'warned tint',
        layer: 'backdrop',
        ...described(`The window: the last ${count(window, 'reference')}.`),
      },
    );
  label('time', y + 14);
  label('uses', y + 36);
  label('size', bottom + 16);
  for (const page of pages) {
    label(`page ${page}`, rowOf(page));
    drawing.path(
      key('row', page),
      { x: leftOf(first), y: rowOf(page) },
      `M0,0h${room * pitch}`,
      'rule muted dotted',
      { layer: 'outer' },
    );
  }
  for (const [place, { page, hit }] of columns.entries()) {
    const [at, set = []] = [first + place, sets[place]];
    const middle = leftOf(at) + pitch / 2;
    drawing.text(key('time', at), String(at + 1), middle, y + 14, {
      size: 10,
      look: 'faint',
      anchor: 'middle',
    });
    drawing.text(key('page', at), String(page), middle, y + 36, {
      size: 14,
      look: 'strong',
      anchor: 'middle',
    });
    for (const held of set)
      drawing.box(
        key('held', at, held),
        { x: leftOf(at), y: rowOf(held) - 7, width: pitch, height: 14 },
        { look: 'hue-0 pale bare', radius: 0, layer: 'inner' },
      );
    drawing.box(
      key('use', at),
      { x: middle - DOT / 2, y: rowOf(page) - DOT / 2, width: DOT, height: DOT },
      {
        radius: hit || at >= done ? DOT : 0,
        look: at >= done ? 'muted' : hit ? 'hue-0 solid' : 'alarmed solid',
      },
    );
    if (at < done)
      drawing.text(key('size', at), String(set.length), middle, bottom + 16, {
        size: 14,
        look: at === done - 1 ? 'strong' : 'faint',
        anchor: 'middle',
        spoken: `At time ${at + 1}, the working set has ${count(set.length, 'page')}`,
      });
  }
  const legend =
    done > 0
      ? 'bar: in the set · red square: miss · dot: hit · box: the window'
      : 'A dot marks each use of a page.';
  drawing.text(key('key'), legend, x, bottom + 38, { size: 10.5, look: 'faint' });
  return drawing.scene(leftOf(first + room) + 10, bottom + 46);
}
