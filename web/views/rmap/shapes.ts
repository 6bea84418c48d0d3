// The shape of each reverse map for anonymous pages, while its places are few enough to name.

import { group, range, sum } from 'd3-array';
import { count, number } from '../../../lib/text/index.ts';
import {
  bottomOf,
  type Drawing,
  described,
  leftOf,
  middleOf,
  rightOf,
  topOf,
} from '../../stage/drawing.tsx';
import { dropping } from '../../stage/edges.ts';
import type { Box, Node, Point } from '../../stage/scene.ts';
import { wordingFor } from '../../stage/text.ts';
import type { Candidate, ShownRmap } from './capture.ts';
import { drawDots, drawMarker, fieldFor } from './crowd.tsx';
import { type Finding, findingAt, placeKey } from './words.ts';

const RESULTS: Record<Finding, string[]> = {
  hit: ['maps it'],
  miss: ['does not map it', 'not here', 'no'],
  untried: [''],
};
const LOOKS: Record<Finding, string> = {
  hit: 'spared solid',
  miss: 'alarmed pale',
  untried: 'pale',
};

export function drawPlace(
  drawing: Drawing,
  place: Candidate,
  rmap: ShownRmap,
  box: Box,
  what: string[],
): Node {
  const finding = findingAt(place, rmap);
  const result = finding === 'untried' ? what : RESULTS[finding];
  return drawing.box(placeKey(place), box, {
    radius: rmap.shape === 'family' ? 16 : 5,
    pid: place.pid,
    look: LOOKS[finding],
    lines: [
      { says: place.process, size: 12, look: 'strong' },
      { says: wordingFor([...result, ''], box.width - 8, 10.5, 'text'), size: 10.5 },
    ],
    ...described(
      `${place.process}'s ${what[0]}: ${finding === 'untried' ? 'not tried' : result[0]}.`,
    ),
  });
}

/** Boxes in a row across `box`, with room for arrows between them. */
function spaced(places: number, box: Box, y: number, height: number, apart: number): Box[] {
  const pitch = Math.min(84 + apart, (box.width + apart) / places);
  return range(places).map((at) => ({ x: box.x + at * pitch, y, width: pitch - apart, height }));
}

/** With no reverse map: every process's page tables, a dot for each PTE. */
export function drawPageTables(drawing: Drawing, rmap: ShownRmap, _: Node, box: Box): void {
  const weights = rmap.near.map(({ scanned }) => Math.min(4, 1 + scanned / 60));
  let x = box.x;
  for (const [at, place] of rmap.near.entries()) {
    const width =
      Math.min(
        weights[at] === 1 ? 110 : 300,
        ((box.width + 6) * (weights[at] ?? 1)) / sum(weights),
      ) - 6;
    const [key, finding] = [placeKey(place), findingAt(place, rmap)];
    const table = drawing.box(
      key,
      { x, y: box.y, width, height: box.height - 18 },
      {
        layer: 'outer',
        pid: place.pid,
        lines: [
          {
            says: [`${place.process}'s page tables`, place.process],
            size: 11.5,
            look: 'title',
            y: 11,
          },
          {
            says: [count(place.scanned, 'PTE'), number(place.scanned)],
            size: 10.5,
            look: 'faint',
            y: box.height - 28,
          },
        ],
        ...described(
          `${place.process}'s page tables, with ${count(place.scanned, 'PTE')}: ${RESULTS[finding][0] || 'not searched'}.`,
        ),
      },
    );
    const dots = Math.min(place.scanned, 600);
    const field = fieldFor(
      dots,
      { x: x + 5, y: table.y + 22, width: width - 10, height: table.height - 42 },
      12,
    );
    drawDots(
      drawing,
      `${key}:ptes`,
      field,
      range(dots),
      finding === 'untried' ? 'untried' : 'missed',
    );
    if (finding === 'hit')
      drawMarker(drawing, `${key}:hit`, field, dots - 1, { look: 'spared solid' });
    drawing.text(`${key}:result`, RESULTS[finding], x + width / 2, box.y + box.height - 7, {
      size: 10.5,
      look: `strong tinted ${finding === 'hit' ? 'spared' : 'alarmed'}`,
      anchor: 'middle',
      room: width,
    });
    x += width + 6;
  }
}

/** pte_chain: blocks of pointers, each straight to a PTE. */
export function drawBlocks(drawing: Drawing, rmap: ShownRmap, holder: Node, box: Box): void {
  const { near, slots, shape } = rmap;
  const ptes = spaced(Math.max(4, near.length), box, box.y + 84, 38, 6);
  const groups = [...group(near, (it) => it.group).values()];
  const cells = Math.min(slots, 8);
  const cell = Math.min(30, (box.width - (groups.length - 1) * 22) / (groups.length * cells));
  let from: Point = bottomOf(holder);
  for (const [at, members] of groups.entries()) {
    const x = box.x + at * (cells * cell + 22);
    const key = `block:${groups.length - at}`;
    for (const slot of shape === 'blocks' ? range(cells) : []) {
      const used = members[slot];
      drawing.box(
        `${key}:${slot}`,
        { x: x + slot * cell, y: box.y + 8, width: cell, height: 26 },
        {
          radius: 0,
          look: used ? 'inked thin pale' : 'inked thin',
          tip: used
            ? `A pointer to ${used.process}'s PTE.`
            : `Room for a pointer: paid for, but not used. A block has ${slots}.`,
        },
      );
    }
    if (shape === 'blocks')
      drawing.arrow(
        `to:${key}`,
        [from, at ? { x, y: from.y } : { x: x + cell / 2, y: box.y + 8 }],
        { curve: at ? 'straight' : 'down', look: 'inked' },
      );
    for (const [slot, place] of members.entries()) {
      const pte = drawPlace(drawing, place, rmap, ptes[place.turn - 1] as Box, [
        `PTE for ${place.name}`,
        'PTE',
      ]);
      const start = shape === 'blocks' ? { x: x + (slot + 0.5) * cell, y: box.y + 21 } : from;
      drawing.arrow(`to:${pte.key}`, dropping(start, box.y + 36, pte.y - 8, topOf(pte)).points, {
        curve: 'down',
        pid: place.pid,
        from: pte.key,
        to: pte.key,
      });
    }
    from = { x: x + cells * cell, y: box.y + 21 };
  }
}

/** anonmm: the processes of a family, on a ring. */
export function drawRing(drawing: Drawing, rmap: ShownRmap, holder: Node, box: Box): void {
  const size = { width: rmap.near.length > 5 ? 62 : 84, height: 34 };
  const [across, down] = [
    Math.min(150, (box.width - size.width) / 2 - 2),
    (box.height - size.height) / 2 - 4,
  ];
  const centre = {
    x: Math.max(bottomOf(holder).x, box.x + across + size.width / 2),
    y: box.y + box.height / 2,
  };
  const on = (turns: number): Point => ({
    x: centre.x + across * Math.sin(turns * 2 * Math.PI),
    y: centre.y - down * Math.cos(turns * 2 * Math.PI),
  });
  drawing.path(
    'ring',
    centre,
    `M${-across},0a${across},${down} 0 1 1 ${2 * across},0a${across},${down} 0 1 1 ${-2 * across},0`,
    'rule inked',
    { layer: 'outer' },
  );
  drawing.text('ring:word', 'ring of relatives', centre.x, centre.y, {
    size: 11,
    look: 'faint',
    anchor: 'middle',
  });
  for (const [at, place] of rmap.near.entries()) {
    const { x, y } = on(at / rmap.near.length);
    const node = drawPlace(
      drawing,
      place,
      rmap,
      { x: x - size.width / 2, y: y - size.height / 2, ...size },
      ['anonmm'],
    );
    if (at === 0)
      drawing.arrow('rmap:into', [bottomOf(holder), topOf(node)], { curve: 'down', look: 'inked' });
  }
}

/** anon_vma: a list through the VMAs themselves. anon_vma_chain: a list of links, each to a VMA. */
export function drawVmaList(drawing: Drawing, rmap: ShownRmap, holder: Node, box: Box): void {
  const { near, relatives, shape } = rmap;
  const linked = shape === 'chain' || shape === 'interval_tree';
  const places = near.length + relatives.length;
  const boxes = spaced(
    Math.max(3, places),
    box,
    box.y + (linked ? 62 : 30),
    42,
    linked ? 5 : places > 5 ? 11 : 18,
  );
  // Each VMA keeps its place, whichever anon_vma lists it.
  const order = linked
    ? [...near, ...relatives].map(({ vma }) => vma).sort((a, b) => a - b)
    : near.map(({ vma }) => vma);
  const boxOf = (vma: number, at: number): Box => boxes[vma ? order.indexOf(vma) : at] as Box;
  let previous: Node = holder;
  for (const [at, place] of near
    .toSorted((a, b) => order.indexOf(a.vma) - order.indexOf(b.vma))
    .entries()) {
    const vma = drawPlace(drawing, place, rmap, boxOf(place.vma, at), [
      shape === 'other' ? place.name : 'VMA',
    ]);
    const link = linked
      ? drawing.box(
          `link:${vma.key}`,
          { x: middleOf(vma).x - 14, y: box.y + 14, width: 28, height: 20 },
          {
            look: 'inked thin',
            lines: [{ says: 'link', size: 10 }],
            tip: 'An anon_vma_chain: it puts one VMA on one list.',
          },
        )
      : vma;
    if (linked)
      drawing.arrow(`to:${vma.key}`, [bottomOf(link), topOf(vma)], {
        pid: place.pid,
        from: vma.key,
        to: vma.key,
      });
    const ends = at === 0 ? [bottomOf(holder), topOf(link)] : [rightOf(previous), leftOf(link)];
    drawing.arrow(`next:${link.key}`, ends, {
      curve: at === 0 ? 'down' : 'straight',
      look: 'inked',
    });
    previous = link;
  }
  for (const { vma, pid, process } of linked ? relatives : []) {
    drawing.box(placeKey({ vma, pid, address: 0n }), boxOf(vma, 0), {
      radius: 5,
      look: 'empty',
      lines: [
        { says: process, size: 12, look: 'faint' },
        { says: ['not listed', 'unlisted', ''], size: 10.5, look: 'faint' },
      ],
      ...described(`${process}'s VMA is of the same family, but this anon_vma does not list it.`),
    });
  }
}
