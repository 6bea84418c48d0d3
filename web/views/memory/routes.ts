// The arrows of the picture of memory: from entries to frames, and from frames to anon_vmas.

import { dropping } from '../../stage/edges.ts';
import { keys } from '../../stage/keys.ts';
import type { Edge, Node } from '../../stage/scene.ts';
import { pagesOf } from '../common/processes.ts';
import type { MemoryStep } from './capture.ts';
import { arrowKey } from './keys.ts';
import type { Rows } from './rows.ts';

/** Arrows into one box arrive side by side, in the order that they start, so they do not cross. */
function connect(
  pairs: readonly { from: Node; to: string; pid?: number }[],
  nodes: readonly Node[],
  top: number,
  bottom: number,
): Edge[] {
  return pairs.flatMap(({ from, to, pid }) => {
    const target = nodes.find(({ key }) => key === to);
    if (!target) return [];
    const rivals = pairs.filter((pair) => pair.to === to);
    const spacing = Math.min(16, (target.width - 16) / rivals.length);
    const offset =
      (rivals.findIndex((pair) => pair.from === from) - (rivals.length - 1) / 2) * spacing;
    const start = { x: from.x + from.width / 2, y: from.y + from.height };
    const end = { x: target.x + target.width / 2 + offset, y: target.y };
    return [
      { key: arrowKey(from.key), from: from.key, to, pid, ...dropping(start, top, bottom, end) },
    ];
  });
}

export function edgesOf(snapshot: MemoryStep, nodes: readonly Node[], rows: Rows): Edge[] {
  const drawn = (key: string): Node[] => nodes.filter((it) => it.key === key);
  const entries = pagesOf(snapshot).flatMap(({ process: { pid }, address, entry }) =>
    entry?.present
      ? drawn(keys.page(pid, address)).map((from) => ({ from, to: keys.frame(entry.pfn), pid }))
      : [],
  );
  const mappings = snapshot.frames.flatMap(({ pfn, anonVma }) =>
    drawn(keys.frame(pfn)).map((from) => ({ from, to: keys.anonVma(anonVma) })),
  );
  return [
    ...connect(entries, nodes, rows.processEnd, rows.ram + 2),
    ...connect(mappings, nodes, rows.ramEnd - 4, rows.card - 8),
  ];
}
