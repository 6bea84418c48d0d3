// One frame's way back to its PTEs, in any design.

import { count, hex, letter, number } from '../../../lib/text/index.ts';
import type { RmapShape } from '../../../wasm/index.ts';
import { MAPPING_KIND } from '../../../wasm/index.ts';
import { keys } from '../../stage/keys.ts';
import type { TableSource } from '../../stage/picture.ts';
import { joined, row, type Table } from '../../ui/tables/table.ts';
import type { Candidate, RmapCapture, ShownRmap } from './capture.ts';
import { keptIn, workingOf } from './words.ts';

const FRAME = 'The frame whose PTEs are wanted';

function structureOf({ shape, frame, slots, owner, gone }: ShownRmap): string {
  const holder =
    frame.use === 'file'
      ? frame.file || 'the shared memory'
      : `anon_vma ${letter(frame.anonVma)}${gone ? ', which has been freed' : ''}`;
  const structures: Record<RmapShape, string> = {
    other: 'a structure of its own design',
    none: 'nothing, so a search must try every process',
    direct: 'its one PTE, by a direct pointer',
    blocks: `a chain of blocks, each with room for ${count(slots, 'PTE')}`,
    family: `the ring of anonmms that starts at ${gone ? 'a process that has exited' : owner}`,
    file_lists: `the private and shared lists of VMAs of ${holder}`,
    list: `the list of VMAs of ${holder}`,
    chain: `the list of links to VMAs of ${holder}`,
    prio_tree: `the priority tree of VMAs of ${holder}`,
    interval_tree: `the interval tree of VMAs of ${holder}`,
  };
  return structures[shape];
}

function resultOf({ turn, hit }: Candidate, { walk }: ShownRmap): string {
  if (!walk) return 'no walk is under way';
  if (turn > walk.visits) return walk.done ? 'never tried' : 'not tried yet';
  return hit ? 'hit: it maps the frame' : 'miss';
}

function placeTable(rmap: ShownRmap, { snapshot }: TableSource<RmapCapture>): Table {
  const { near, candidates, nonlinear, walk } = rmap;
  const groupOf = ({ group }: Candidate): string | undefined => {
    if (rmap.shape === 'file_lists')
      return `on the ${group === MAPPING_KIND.shared ? 'shared' : 'private'} list`;
    return rmap.shape === 'blocks'
      ? `in block ${Math.ceil(candidates / rmap.slots) - group}`
      : undefined;
  };
  return {
    caption: 'Where a walk looks, in order',
    heads: ['Place', 'How it finds the PTE', 'Result'],
    rows: near.map((it) =>
      row(
        !snapshot.waiting && !walk?.done && walk?.visits === it.turn,
        joined(', ', `${it.turn}: ${it.process}${it.name && `'s ${it.name}`}`, groupOf(it)),
        workingOf(it, rmap),
        resultOf(it, rmap),
      ),
    ),
    empty: 'There is nowhere to look.',
    note: joined(
      ' ',
      candidates > near.length && `There are ${count(candidates, 'place')} in all.`,
      walk && `So far: ${count(walk.visits, 'visit')}, ${count(walk.hits, 'hit')}.`,
      nonlinear > 0 && `No walk can search the file's ${count(nonlinear, 'nonlinear VMA')}.`,
    ),
  };
}

function treeTable({ tree, frame }: ShownRmap): Table {
  const index = frame.use === 'file' ? String : hex;
  return {
    caption: 'The tree of VMAs',
    heads: ['Node', 'Stands for', 'Page indices', 'Place'],
    rows: tree.map(({ parent, right, process, sharers, first, last }, place) =>
      row(
        false,
        `Node ${place + 1}`,
        sharers > 1 ? count(sharers, 'VMA') : `a VMA of ${process}`,
        first === last ? index(first) : `${index(first)} to ${index(last)}`,
        parent ? `${right ? 'right' : 'left'} child of node ${parent}` : 'the root',
      ),
    ),
  };
}

export function rmapTables(subject: TableSource<RmapCapture>): Table[] {
  const { rmap } = subject.snapshot;
  if (!rmap) return [{ caption: FRAME, heads: [], rows: [], empty: 'No page has been used.' }];
  const { frame, name } = rmap;
  return [
    {
      caption: FRAME,
      heads: ['Frame', 'Page', 'Mapcount', 'Its struct page', 'Leads to'],
      rows: [
        row(
          subject.about('rmap:frame', keys.frame(frame.pfn)),
          `Frame ${frame.pfn}`,
          name || 'unnamed',
          number(frame.mapcount),
          keptIn(rmap),
          structureOf(rmap),
        ),
      ],
    },
    ...(rmap.tree.length > 0 ? [treeTable(rmap)] : []),
    placeTable(rmap, subject),
  ];
}
