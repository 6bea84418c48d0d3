// The reverse map of a file's page: each VMA as a bar over the pages of the file that it maps.

import { range } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { count } from '../../../lib/text/index.ts';
import type { TreeNodeRecord } from '../../../wasm/index.ts';
import { type Drawing, described, middleOf } from '../../stage/drawing.tsx';
import type { Box, Node, Point } from '../../stage/scene.ts';
import type { Candidate, ShownRmap } from './capture.ts';
import { findingAt, lastPage, placeKey } from './words.ts';

interface Interval {
  readonly key: string;
  readonly first: bigint;
  readonly last: bigint;
  readonly process: string;
  readonly pid: number;
  /** The walk's place there, if it would come to it at all. */
  readonly place: Candidate | undefined;
  /** In a tree: its depth, and the row of its parent. In a list, each follows the one before. */
  readonly depth: number;
  readonly after: number;
}

function intervalsOf({ tree, near }: ShownRmap): Interval[] {
  if (tree.length === 0)
    return near.map((place, at) => ({
      ...place,
      key: placeKey(place),
      first: place.pgoff,
      last: lastPage(place),
      place,
      depth: 0,
      after: at - 1,
    }));
  const depthOf = ({ parent }: TreeNodeRecord): number =>
    tree[parent - 1] ? 1 + depthOf(tree[parent - 1] as TreeNodeRecord) : 0;
  return tree.map((node) => ({
    ...node,
    key: placeKey({ ...node, address: 0n }),
    process: node.sharers > 1 ? count(node.sharers, 'VMA') : node.process,
    place: near.find(
      (it) =>
        it.pgoff === node.first &&
        lastPage(it) === node.last &&
        (node.sharers > 1 || it.vma === node.vma),
    ),
    depth: depthOf(node),
    after: node.parent - 1,
  }));
}

function resultOf({ place }: Interval, rmap: ShownRmap): { says: string; look: string } {
  if (!place) return { says: rmap.walk ? 'skipped' : '', look: rmap.walk ? 'empty' : 'pale' };
  const finding = findingAt(place, rmap);
  if (finding === 'untried') return { says: '', look: 'pale' };
  return finding === 'hit'
    ? { says: 'maps it', look: 'spared solid' }
    : { says: place.nowhere ? 'other pages' : 'not mapped', look: 'alarmed pale' };
}

export function drawFileMap(drawing: Drawing, rmap: ShownRmap, holder: Node, box: Box): void {
  const { frame, nonlinear, tree } = rmap;
  const intervals = intervalsOf(rmap);
  const pages = Math.max(
    rmap.filePages,
    Number(frame.index) + 1,
    ...intervals.map(({ last }) => Number(last) + 1),
  );
  const [left, right] = [box.x + 54, box.x + box.width - 70];
  const x = scaleLinear([0, pages], [left, right]);
  const wanted = Number(frame.index);
  const top = box.y + 26;
  const pitch = Math.min(
    26,
    (box.height - 28) / Math.max(1, intervals.length + Number(nonlinear > 0)),
  );

  const column = {
    x: x(wanted),
    y: box.y,
    width: Math.max(3, x(1) - left),
    height: 26 + intervals.length * pitch,
  };
  drawing.box('file:wanted', column, { look: 'warned tint thin', layer: 'backdrop', radius: 0 });
  for (const page of x(1) - left >= 15 ? range(pages) : []) {
    const cell = { x: x(page), y: box.y, width: x(1) - left, height: 18 };
    drawing.box(`file:page:${page}`, cell, {
      radius: 0,
      look: page === wanted ? 'warned solid' : 'thin',
      lines: [{ says: String(page), size: 10 }],
    });
  }
  drawing.text(
    'file:axis',
    x(1) - left >= 15 ? 'file pages' : count(pages, 'page'),
    right + 6,
    box.y + 9,
    { size: 10.5, look: 'faint', room: 64 },
  );

  const knobOf = (row: number): Point => ({
    x: box.x + 8 + Math.min(3, intervals[row]?.depth ?? 0) * 11,
    y: top + (row + 0.5) * pitch,
  });
  for (const [row, interval] of intervals.entries()) {
    const { key, first, last, process, pid, after } = interval;
    const { says, look } = resultOf(interval, rmap);
    const bar = {
      x: x(Number(first)),
      y: top + row * pitch + 2,
      width: Math.max(3, x(Number(last) + 1) - x(Number(first))),
      height: pitch - 4,
    };
    drawing.box(key, bar, {
      pid,
      look,
      lines: [{ says: [`${process}'s VMA`, process, ''], size: 11, look: 'strong' }],
      ...described(`${process}'s VMA of pages ${first} to ${last}${says && `: ${says}`}.`),
    });
    drawing.text(`${key}:result`, says, right + 6, middleOf(bar).y, {
      size: 10.5,
      look: look === 'empty' ? 'faint' : `strong tinted ${look.split(' ')[0]}`,
    });
    const knob = knobOf(row);
    drawing.path(`${key}:reach`, knob, `M0,0H${bar.x - knob.x}`, 'rule dotted', { layer: 'outer' });
    drawing.box(
      `${key}:knob`,
      { x: knob.x - 4, y: knob.y - 4, width: 8, height: 8 },
      { look: 'inked solid', radius: 4 },
    );
    const start = after < 0 ? { x: holder.x + 16, y: holder.y + holder.height } : knobOf(after);
    const points =
      after < 0
        ? [
            start,
            { x: start.x, y: box.y - 10 },
            { x: knob.x, y: box.y - 10 },
            { x: knob.x, y: knob.y - 4 },
          ]
        : tree.length > 0
          ? [start, { x: start.x, y: knob.y }, knob]
          : [start, { x: knob.x, y: knob.y - 4 }];
    drawing.arrow(`to:${key}`, points, { look: 'inked', headless: after >= 0 && tree.length > 0 });
  }
  if (nonlinear === 0) return;
  const unsearched = {
    x: left,
    y: top + intervals.length * pitch + 2,
    width: right - left,
    height: pitch - 4,
  };
  drawing.box('file:nonlinear', unsearched, {
    look: 'empty',
    lines: [
      {
        says: [
          `${count(nonlinear, 'nonlinear VMA')}: no walk can search here`,
          count(nonlinear, 'nonlinear VMA'),
        ],
        size: 11,
      },
    ],
    ...described('VMAs whose pages are out of order, so that no formula gives the address.'),
  });
}
