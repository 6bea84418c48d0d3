// The page walk: an address cut into indices, the table that each selects from, and the entry's bits.

import { hex } from '../../../lib/text/index.ts';
import { dropping } from '../../stage/edges.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Edge, Node, Scene } from '../../stage/scene.ts';
import { bandNode, type Cell, captionNode, cellNode } from '../../stage/shapes.tsx';
import { BIT_ROWS, type BitRow } from './bits.ts';
import type { Translation, WalkStep } from './capture.ts';

const ROW = { address: 8, tables: 72, bits: 134 };
export const tableKey = (level: number): string => `table:${level}`;
const BIT_HEIGHT = 36;

/** How many levels the MMU has looked at by this step. */
export function levelsRead({ event }: WalkStep, { steps }: Translation): number {
  if (event.kind === 'walk_step') return event.level + 1;
  return event.kind === 'access' || event.kind === 'tlb_hit' ? 0 : steps.length;
}

export function verdict({ event }: WalkStep, { entry }: Translation): Cell {
  if (event.kind === 'page_fault') {
    const tip = "The fault code: the cause of the fault, in this processor's own encoding.";
    return { lines: ['fault', hex(event.code)], tone: 'alarm', tip };
  }
  if (event.kind === 'tlb_hit')
    return {
      lines: ['TLB hit', `→ ${event.frame.pfn}`],
      tone: 'on',
      tip: 'The TLB had the answer.',
    };
  if (event.kind === 'walk_step')
    return {
      lines: ['TLB miss'],
      tone: 'off',
      tip: 'The TLB has no answer, so the tables are read.',
    };
  if (event.kind === 'access' || !entry?.present)
    return { lines: ['?'], tone: 'off', tip: 'The frame is not known yet.' };
  return {
    lines: ['frame', String(entry.pfn)],
    tone: 'plain',
    tip: 'The frame that holds the page.',
  };
}

function tableCell(translation: Translation, level: number, read: number): Cell {
  const step = level < read ? translation.steps[level] : undefined;
  if (!step)
    return {
      lines: [`level ${level + 1}`],
      tone: 'off',
      tip: 'The MMU has not reached this level.',
    };
  const target =
    translation.steps[level + 1]?.table ??
    (translation.entry?.present ? translation.entry.pfn : undefined);
  return {
    lines: [
      `frame ${step.table}`,
      `slot ${step.index}`,
      target === undefined ? (step.entry ? 'in swap' : 'empty') : `→ ${target}`,
    ],
    tone: 'plain',
    tip: `The table in frame ${step.table} has ${hex(step.entry)} in slot ${step.index}.`,
  };
}

function bitNodes(
  row: BitRow,
  word: bigint | undefined,
  y: number,
  left: number,
  width: number,
): Node[] {
  const pitch = width / row.bits.length;
  return row.bits.map(([position, name, meaning], index) => {
    const set = word !== undefined && (word >> BigInt(position)) % 2n === 1n;
    const cell: Cell = {
      lines: [name, word === undefined ? '·' : String(Number(set))],
      tone: set ? 'on' : 'off',
      tip: `Bit ${position}. ${meaning}`,
      small: true,
    };
    return cellNode(
      `bit:${row.word}:${position}`,
      cell,
      left + index * pitch,
      y,
      pitch - 2,
      BIT_HEIGHT,
    );
  });
}

/** The room for the boxes, to the right of the captions. */
interface Room {
  readonly left: number;
  readonly width: number;
}

function addressCaptions({ address }: Translation, metrics: Metrics): Node[] {
  const cut = `${hex(address)}, cut into one index for each level of table, and an offset.`;
  const chosen = 'Each index chooses a slot of one table, and that slot names the next frame.';
  return [
    captionNode(['Address'], 'Address', cut, ROW.address, 40, metrics),
    captionNode(['Page', 'tables'], 'Tables', chosen, ROW.tables, 52, metrics),
  ];
}

/** A column for each field of the address: the field, and under it what the field selects. */
function levelColumns(
  snapshot: WalkStep,
  translation: Translation,
  { left, width }: Room,
): Pick<Scene, 'nodes' | 'edges'> {
  const { address, pid } = translation;
  const fields = [...snapshot.levels, { shift: 0, bits: 12 }];
  const read = levelsRead(snapshot, translation);
  const pitch = width / fields.length;
  const nodes = fields.flatMap(({ shift, bits }, level) => {
    const x = left + level * pitch;
    const value = (address >> BigInt(shift)) % 2n ** BigInt(bits);
    const tip = `Bits ${shift + bits - 1} to ${shift} of ${hex(address)}: ${shift ? `the slot to use at level ${level + 1}` : 'the byte within the page'}.`;
    const field: Cell = {
      lines: [shift ? `${bits} bits` : 'offset', String(value)],
      tone: 'plain',
      tip,
      pid,
    };
    const target = shift ? tableCell(translation, level, read) : verdict(snapshot, translation);
    return [
      cellNode(`field:${level}`, field, x, ROW.address, pitch - 2, 40),
      cellNode(tableKey(level), target, x, ROW.tables, pitch - 4, 52),
    ];
  });
  const edges = fields.slice(0, read).map((_, level): Edge => {
    const [from, x] = [`field:${level}`, left + (level + 0.5) * pitch - 2];
    const route = dropping({ x, y: 48 }, 50, 60, { x, y: ROW.tables });
    return { key: `edge:${from}`, from, to: tableKey(level), pid, ...route };
  });
  return { nodes, edges };
}

function entryRows(
  snapshot: WalkStep,
  translation: Translation,
  { left, width }: Room,
  metrics: Metrics,
): Node[] {
  const { entry } = translation;
  const known =
    levelsRead(snapshot, translation) === snapshot.levels.length && entry?.present !== false;
  const tip = 'The bits of the last entry, beside its frame number.';
  return (BIT_ROWS[snapshot.arch] ?? []).flatMap((row, index) => {
    const y = ROW.bits + index * (BIT_HEIGHT + 6);
    return [
      captionNode([row.title, 'bits'], row.title, tip, y, BIT_HEIGHT, metrics),
      ...bitNodes(row, known ? (entry?.[row.word] ?? 0n) : undefined, y, left, width),
    ];
  });
}

export function layOutWalk(snapshot: WalkStep, metrics: Metrics): Scene {
  const { translation, arch } = snapshot;
  const rows = BIT_ROWS[arch] ?? [];
  const left = metrics.gutter;
  const width = Math.max(metrics.compact ? 350 : 560, (rows[0]?.bits.length ?? 0) * 44);
  const size = { width: left + width + 8, height: ROW.bits + rows.length * (BIT_HEIGHT + 6) + 2 };
  if (!translation) {
    const note = 'no address is being translated';
    const box = { x: left, y: 8, width, height: size.height - 16 };
    return {
      ...size,
      edges: [],
      nodes: [bandNode({ key: 'band:walk', note, from: 0, ...box })],
    };
  }
  const { nodes, edges } = levelColumns(snapshot, translation, { left, width });
  const bits = entryRows(snapshot, translation, { left, width }, metrics);
  return { ...size, edges, nodes: [...addressCaptions(translation, metrics), ...nodes, ...bits] };
}
