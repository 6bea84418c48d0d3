// What the boxes of the reverse map say: each design's own parts, under their own names.

import { count, hex, letter, number } from '../../../lib/text/index.ts';
import { MAPPING_KIND, PAGE_SIZE, type TreeNodeRecord } from '../../../wasm/index.ts';
import type { Cell } from '../../stage/shapes.tsx';
import type { Candidate, ShownRmap } from './capture.ts';

/** One list, block or ring: what it hangs from, and the places in it. */
export interface Row {
  readonly key: string;
  readonly holder: Cell;
  readonly members: readonly Candidate[];
  /** How many places it has in all, drawn or not. */
  readonly size: number;
  readonly freeSlots?: number;
  /** Said in place of members. */
  readonly note?: string;
}

const box = (lines: string[], tip: string, tone: Cell['tone'] = 'plain'): Cell => ({
  lines,
  tip,
  tone,
});
const span = (first: bigint, last: bigint): string =>
  first === last ? `page ${first}` : `p. ${first}–${last}`;
const lastPage = ({ start, end, pgoff }: Candidate): bigint =>
  pgoff + (end - start) / PAGE_SIZE - 1n;

function objectOf({ frame, shape, gone }: ShownRmap): Cell {
  const kind = { prio_tree: 'prio tree', interval_tree: 'tree' }[shape as string] ?? 'list';
  if (frame.use === 'file')
    return box(
      [frame.file || 'shared', kind],
      'The file knows every VMA that maps any part of it.',
    );
  const name = ['anon_vma', letter(frame.anonVma)];
  return gone
    ? box(
        [...name, 'freed!'],
        'The frame still points at this, but the kernel has freed it.',
        'alarm',
      )
    : box(name, 'Lists the VMAs that might map the frame.');
}

function blockRows({ near, candidates, slots }: ShownRmap): Row[] {
  const blocks = Math.ceil(candidates / slots);
  return [...new Set(near.map(({ group }) => group))].map((group) => {
    const size = group === 0 ? ((candidates - 1) % slots) + 1 : slots;
    const holder = box(
      [`block ${blocks - group}`, `${size} of ${slots}`],
      'One cache line, with a pointer for each mapper, and one to the next block.',
    );
    return {
      key: `block:${blocks - group}`,
      holder,
      members: near.filter((it) => it.group === group),
      size,
      freeSlots: slots - size,
    };
  });
}

function fileRows({ frame, near, candidates }: ShownRmap): Row[] {
  return (['private', 'shared'] as const).flatMap((kind) => {
    const members = near.filter(({ group }) => group === MAPPING_KIND[kind]);
    // Whatever lies beyond the window is counted with the row that is being shown.
    const size = members.length + (members.at(-1) === near.at(-1) ? candidates - near.length : 0);
    const holder = box(
      [frame.file || 'memory', kind],
      `The file's list of its ${kind} VMAs, whichever pages they cover.`,
    );
    return members.length > 0 ? [{ key: kind, holder, members, size }] : [];
  });
}

function mainRows(rmap: ShownRmap): Row[] {
  const { shape, near, candidates, owner, gone } = rmap;
  const row = (holder: Cell): Row[] => [{ key: 'main', holder, members: near, size: candidates }];
  const byFile = shape === 'file_lists' || (rmap.frame.use === 'file' && shape.endsWith('_tree'));
  if (byFile && candidates === 0 && rmap.nodes === 0)
    return [
      { key: 'main', holder: objectOf(rmap), members: [], size: 0, note: 'has no ordinary VMA' },
    ];
  switch (shape) {
    case 'none':
      return row(
        box(
          ['every', 'process'],
          'Nothing leads from a frame to its mappers, so a search must try everyone.',
          'off',
        ),
      );
    case 'other':
      return row(box(['reverse', 'map'], 'It leads to each place that might map the frame.'));
    case 'direct':
      return row(
        box(
          ['direct', 'pointer'],
          'A single mapper is named in struct page itself, and needs no block.',
        ),
      );
    case 'blocks':
      return blockRows(rmap);
    case 'family':
      return row(
        box(
          ['ring, from', gone ? '(exited)' : owner],
          'Each relative has an anonmm on this ring. The frame points at one, where its walks start.',
        ),
      );
    case 'file_lists':
      return fileRows(rmap);
    default:
      return row(objectOf(rmap));
  }
}

export function rowsOf(rmap: ShownRmap): Row[] {
  const { nonlinear } = rmap;
  const holder = box(
    ['nonlinear', count(nonlinear, 'VMA')],
    'VMAs whose pages are out of order, so that no formula gives the address.',
    'off',
  );
  return [
    ...mainRows(rmap),
    ...(nonlinear > 0
      ? [{ key: 'nonlinear', holder, members: [], size: 0, note: 'no walk can search these' }]
      : []),
  ];
}

export function frameCell({ frame, name }: ShownRmap): Cell {
  return box(
    [
      name || 'a page',
      `${frame.pfn < 10_000 ? 'frame ' : '#'}${frame.pfn}`,
      count(frame.mapcount, 'mapper'),
    ],
    'The frame whose mappers are wanted.',
  );
}

/** What the frame's struct page keeps, besides its count of mappers. */
export function keptIn({ shape, frame }: ShownRmap): string {
  if (shape === 'none') return 'keeps only that count';
  if (shape === 'direct' || shape === 'blocks') return 'keeps a list of its entries';
  if (shape === 'family') return `keeps address ${hex(frame.index * PAGE_SIZE)}`;
  if (shape === 'other') return 'leads to its mappers';
  return `keeps index ${frame.use === 'file' ? frame.index : hex(frame.index)}`;
}

function judged(
  detail: string,
  process: string,
  pid: number,
  tried: readonly Candidate[],
  { walk }: ShownRmap,
): Cell {
  const visited = tried.filter(({ turn }) => turn <= (walk?.visits ?? 0));
  const hit = visited.some((it) => it.hit);
  const result = visited.length > 0 ? (hit ? '✓ hit' : '✗ miss') : walk?.done ? 'untried' : '';
  const tip = hit
    ? 'Its entry points at the frame.'
    : visited.length > 0
      ? 'It was tried, but does not map the frame.'
      : 'A place where the frame might be mapped.';
  return {
    lines: [detail, process, result].filter(Boolean),
    tone: hit ? 'on' : visited.length > 0 ? 'off' : 'plain',
    tip,
    pid,
  };
}

export function candidateCell(candidate: Candidate, rmap: ShownRmap): Cell {
  const { shape, frame } = rmap;
  const { vma, pgoff, name } = candidate;
  const ofVma = frame.use === 'file' ? span(pgoff, lastPage(candidate)) : 'VMA';
  const detail = vma ? ofVma : ({ none: 'tables', family: 'anonmm' }[shape as string] ?? name);
  return judged(detail, candidate.process, candidate.pid, [candidate], rmap);
}

/** The candidates that a node of a tree stands for. */
export function membersOf(
  { vma, sharers, first, last }: TreeNodeRecord,
  { near }: ShownRmap,
): Candidate[] {
  return near.filter((it) =>
    sharers > 1 ? it.pgoff === first && lastPage(it) === last : it.vma === vma,
  );
}

export function treeCell(node: TreeNodeRecord, rmap: ShownRmap): Cell {
  const { first, last, process, sharers, pid } = node;
  const detail = rmap.frame.use === 'file' ? span(first, last) : 'link';
  return judged(
    detail,
    sharers > 1 ? `${number(sharers)} VMAs` : process,
    pid,
    membersOf(node, rmap),
    rmap,
  );
}

/** How the walk gets an address at its present place. */
export function workingOf(candidate: Candidate, { shape, frame }: ShownRmap): string {
  const { vma, nowhere, start, pgoff, address, scanned } = candidate;
  if (shape === 'none') return `reads ${count(scanned, 'entry', 'entries')}, one by one`;
  if (shape === 'family') return `tries the same address, ${hex(address)}`;
  if (!vma) return `points straight at the entry for ${hex(address)}`;
  if (nowhere)
    return `index ${frame.index} is outside its pages, ${pgoff} to ${lastPage(candidate)}`;
  return `${hex(start)} + ${count(frame.index - pgoff, 'page')} = ${hex(address)}`;
}
