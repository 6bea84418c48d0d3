// A cache that is indexed by virtual address: a column for each colour, and a row for each mapping.

import { hex, number } from '../../../lib/text/index.ts';
import { PAGE_SIZE, VM_FLAG } from '../../../wasm/index.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Node, Scene } from '../../stage/scene.ts';
import { bandNode, type Cell, cellNode, noteNode } from '../../stage/shapes.tsx';
import type { ColoursStep, Mapping } from './capture.ts';

const MAX_COLUMNS = 8;
const [HEAD, ROW] = [20, 52];
const LEFT = 12;

function mappingCell({ process, pid, name, start, flags }: Mapping): Cell {
  const kind = flags & VM_FLAG.shared ? 'shared' : 'private';
  return {
    lines: [`${process}: ${name}`, hex(start)],
    tone: 'on',
    tip: `${process}'s ${kind} mapping ${name}, from ${hex(start)}.`,
    pid,
    small: true,
  };
}

/** A mapping's pages whose addresses have that colour, if any have. */
function pageCell(mapping: Mapping, colour: bigint, colours: bigint): Cell | undefined {
  const { start, end, pgoff, file } = mapping;
  const page = (colour + colours - ((start / PAGE_SIZE) % colours)) % colours;
  const [address, index] = [start + page * PAGE_SIZE, pgoff + page];
  if (address >= end) return undefined;
  const name = (at: bigint): string => (file ? `${file}[${at}]` : `page ${at}`);
  const more = ((end - address) / PAGE_SIZE - 1n) / colours;
  const others = more > 1n ? [`+${number(more)}`] : more > 0n ? [name(index + colours)] : [];
  const right = !mapping.aliases;
  const place = `Page ${index} of ${file || 'shared memory'} is at ${hex(address)}, in colour ${colour}`;
  return {
    lines: [name(index), ...others, ...(right ? [] : ['alias'])],
    strong: others.length + 1,
    tone: right ? 'plain' : 'alarm',
    tip: right
      ? `${place}.`
      : `${place}. Shared mappings have it in colour ${index % colours}, so it can be cached twice.`,
    small: true,
  };
}

export function layOutColours({ colours, mappings }: ColoursStep, { compact }: Metrics): Scene {
  const [label, pitch] = compact ? [100, 60] : [110, 70];
  const columns = Math.min(colours, MAX_COLUMNS);
  // With room for four, so that two machines side by side are drawn at one scale.
  const width = 2 * LEFT + label + Math.max(4, columns) * pitch;
  const wide = { x: LEFT, y: 2, width: width - 2 * LEFT };
  if (colours === 1) {
    const note = 'no colours here; try: set cache_colour 16K';
    const band: Node = bandNode({ key: 'band:colours', note, from: 0, ...wide, height: ROW });
    return { nodes: [band], edges: [], width, height: ROW + 6 };
  }
  const xOf = (colour: number): number => LEFT + label + colour * pitch;
  const title = colours > columns ? `${columns} of ${number(colours)}` : 'The cache';
  const nodes = [noteNode('colours', title, { ...wide, width: label - 4, height: HEAD })];
  const height = HEAD + Math.max(1, mappings.length) * ROW + 6;
  for (let colour = 0; colour < columns; colour++) {
    const column = { x: xOf(colour), y: 2, width: pitch - 2 };
    nodes.push(
      bandNode({
        key: `band:colour:${colour}`,
        note: '',
        from: 0,
        ...column,
        height: height - 4,
      }),
      noteNode(`colour:${colour}`, `colour ${colour}`, {
        ...column,
        x: column.x + 2,
        width: pitch - 4,
        height: HEAD,
      }),
    );
  }
  for (const [row, mapping] of mappings.entries()) {
    const y = 2 + HEAD + row * ROW;
    nodes.push(
      cellNode(`colours:${mapping.id}`, mappingCell(mapping), LEFT, y, label - 6, ROW - 4),
    );
    for (let colour = 0; colour < columns; colour++) {
      const cell = pageCell(mapping, BigInt(colour), BigInt(colours));
      const key = `colours:${mapping.id}:${colour}`;
      if (cell) nodes.push(cellNode(key, cell, xOf(colour) + 2, y, pitch - 6, ROW - 4));
    }
  }
  return { nodes, edges: [], width, height };
}
