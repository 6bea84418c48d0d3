// The arrows of the picture of memory: from entries to frames, and from frames to anon_vmas.
import type { Rows } from './rows.ts';
import { type Edge, keys, type Node } from './scene.ts';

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
    const ends = {
      fromX: from.x + from.width / 2,
      fromY: from.y + from.height,
      toX: target.x + target.width / 2 + offset,
      toY: target.y,
    };
    return [{ key: `edge:${from.key}`, from: from.key, to, pid, top, bottom, ...ends }];
  });
}

export function edgesOf(nodes: readonly Node[], rows: Rows): Edge[] {
  const entries = nodes.flatMap((from) =>
    from.kind === 'page' && from.page.entry?.present
      ? [{ from, to: keys.frame(from.page.entry.pfn), pid: from.page.process.pid }]
      : [],
  );
  const mappings = nodes.flatMap((from) =>
    from.kind === 'frame' ? [{ from, to: keys.anonVma(from.frame.anonVma) }] : [],
  );
  return [
    ...connect(entries, nodes, rows.processEnd, rows.ram + 2),
    ...connect(mappings, nodes, rows.ramEnd - 4, rows.card - 8),
  ];
}
