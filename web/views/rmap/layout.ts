// One frame's reverse map, in its design's own shape, with the walk's place in it:
//
//     frame
//       |
//     holder -> place -> place -> …      or a tree of places
//     how the address is worked out; visits, mappers found, bytes

import { count, number } from '../../../lib/text/index.ts';
import type { TreeNodeRecord } from '../../../wasm/index.ts';
import { dropping } from '../../stage/edges.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Edge, Node, Scene } from '../../stage/scene.ts';
import {
  bandNode,
  type Cell,
  cellNode,
  moreNode,
  noteNode,
  pointerNode,
} from '../../stage/shapes.tsx';
import type { Candidate, RmapStep, ShownRmap } from './capture.ts';
import {
  candidateCell,
  frameCell,
  keptIn,
  membersOf,
  type Row,
  rowsOf,
  treeCell,
  workingOf,
} from './words.ts';

const BOX = 48;
const LANE = 18;
const LINK = 16;
const STATUS = 36;
const MAX_ROWS = 3;

const candidateKey = (pid: number, vma: number, address: bigint): string =>
  `candidate:${pid}:${vma || address}`;
const keyOf = ({ pid, vma, address }: Candidate): string => candidateKey(pid, vma, address);

/** The place that the walk is at. */
function presentOf({ near, walk }: ShownRmap): Candidate | undefined {
  return walk?.done ? undefined : near.find(({ turn }) => turn === walk?.visits);
}

/** The key of the box that the walk's marker is on. */
export function markerKey(rmap: ShownRmap | undefined): string | undefined {
  const present = rmap && presentOf(rmap);
  if (!rmap || !present) return undefined;
  const node = rmap.tree.find((it) => membersOf(it, rmap).includes(present));
  return node ? candidateKey(node.pid, node.vma, 0n) : keyOf(present);
}

function drop(from: Node, to: Node): Edge {
  const start = { x: from.x + from.width / 2, y: from.y + from.height };
  const end = { x: to.x + to.width / 2, y: to.y };
  return {
    key: `edge:${to.key}`,
    from: from.key,
    to: to.key,
    ...dropping(start, start.y, end.y - 6, end),
  };
}

class RmapLayout {
  readonly nodes: Node[] = [];
  readonly edges: Edge[] = [];
  readonly left: number;
  readonly width: number;
  readonly #holder: number;
  readonly #chip: number;
  readonly #arrow: number;
  readonly #places: number;

  constructor(compact: boolean) {
    [this.left, this.#holder, this.#chip, this.#arrow, this.#places] = compact
      ? [2, 72, 62, 12, 4]
      : [8, 96, 76, 20, 5];
    this.width = 2 * this.left + this.#holder + this.#places * (this.#chip + this.#arrow);
  }

  cell(key: string, cell: Cell, x: number, y: number, width: number, height = BOX): Node {
    const node = cellNode(key, cell, x, y, width, height);
    this.nodes.push(node);
    return node;
  }

  note(key: string, text: string, x: number, y: number, height = LANE): void {
    this.nodes.push(noteNode(key, text, { x, y, width: this.width - x, height }));
  }

  /** Returns where it ends. */
  structure(rmap: ShownRmap): number {
    const { left } = this;
    let above = this.cell('rmap:frame', frameCell(rmap), left, 6, this.#holder);
    this.note('rmap:keeps', keptIn(rmap), left + this.#holder + 8, 6, BOX);
    let y = 6 + BOX + LANE;
    for (const [index, row] of this.#rowsInSight(rmap).entries()) {
      const holder = this.cell(`rmap:${row.key}`, row.holder, left, y, this.#holder);
      if (rmap.shape === 'blocks' || (index === 0 && rmap.shape !== 'none'))
        this.edges.push(drop(above, holder));
      if (row.note) this.note(row.key, row.note, left + this.#holder + 8, y, BOX);
      const end =
        index === 0 && rmap.tree.length > 0 ? this.#tree(rmap, y) : this.#row(row, rmap, y);
      [above, y] = [holder, end + LANE];
    }
    const hidden = rmap.shape === 'blocks' ? Math.ceil(rmap.candidates / rmap.slots) - MAX_ROWS : 0;
    if (hidden <= 0) return y - LANE;
    this.note('rows', `and ${count(hidden, 'more block')}`, left, y - LANE);
    return y;
  }

  #rowsInSight(rmap: ShownRmap): Row[] {
    const rows = rowsOf(rmap);
    const present = rows.findIndex(({ members }) =>
      members.some(({ turn }) => turn === rmap.walk?.visits),
    );
    return rows.slice(Math.max(0, present + 1 - MAX_ROWS)).slice(0, MAX_ROWS);
  }

  #pointer(key: string, x: number, y: number, width: number, height = BOX): void {
    this.nodes.push(pointerNode({ key: `to:${key}`, lines: [], x, y, width, height }));
  }

  /** A list's places follow one another; a block's slots just lie side by side. */
  #row({ key, members, size, freeSlots = 0 }: Row, rmap: ShownRmap, top: number): number {
    const room = size > this.#places ? this.#places - 1 : this.#places;
    const at = members.findLastIndex(({ turn }) => turn <= (rmap.walk?.visits ?? 0));
    const drawn = members.slice(Math.max(0, at + 1 - room)).slice(0, room);
    const linked = rmap.shape === 'chain';
    const y = linked ? top + (BOX + LINK) / 2 + 12 : top;
    const xOf = (place: number): number =>
      this.left + this.#holder + this.#arrow + place * (this.#chip + this.#arrow);
    for (const [place, member] of drawn.entries()) {
      const chip = this.cell(keyOf(member), candidateCell(member, rmap), xOf(place), y, this.#chip);
      if (rmap.shape !== 'blocks')
        this.#pointer(chip.key, xOf(place) - this.#arrow, top, this.#arrow, linked ? BOX - 4 : BOX);
      if (!linked) continue;
      const link: Cell = {
        lines: ['link'],
        tone: 'plain',
        tip: 'An anon_vma_chain: it puts one VMA on one list.',
      };
      this.edges.push(
        drop(
          this.cell(
            `link:${chip.key}`,
            link,
            xOf(place),
            top + (BOX - LINK) / 2 - 2,
            this.#chip,
            LINK,
          ),
          chip,
        ),
      );
    }
    const hidden = size - drawn.length;
    if (hidden > 0) {
      this.nodes.push(
        moreNode({
          key: `more:${key}`,
          hidden,
          noun: '',
          x: xOf(drawn.length),
          y,
          width: this.#chip,
          height: BOX,
        }),
      );
    }
    if (rmap.shape === 'family' && size < this.#places)
      this.note('ring', '↻ round', xOf(size) - this.#arrow + 4, y, BOX);
    for (let place = size; place < Math.min(size + freeSlots, this.#places); place++) {
      const slot: Cell = {
        lines: ['unused'],
        tone: 'off',
        tip: 'Room for one more pointer: paid for, but not yet used.',
      };
      this.cell(`slot:${key}:${place}`, slot, xOf(place), y, this.#chip);
    }
    return y + BOX;
  }

  /** Nodes go from left to right in the tree's own order, so no two edges cross. */
  #tree(rmap: ShownRmap, top: number): number {
    const { tree } = rmap;
    const start = this.left + this.#holder + this.#arrow;
    const pitch = Math.min(
      this.#chip,
      (this.width - this.left - start - this.#chip) / Math.max(1, tree.length - 1),
    );
    let [column, bottom] = [0, top];
    const place = (node: TreeNodeRecord, y: number): Node => {
      const child = (right: boolean): Node[] =>
        tree
          .filter((it) => it.parent === tree.indexOf(node) + 1 && it.right === right)
          .map((it) => place(it, y + BOX + LANE));
      const lower = child(false);
      const drawn = this.cell(
        candidateKey(node.pid, node.vma, 0n),
        treeCell(node, rmap),
        start + column++ * pitch,
        y,
        this.#chip,
      );
      this.edges.push(...[...lower, ...child(true)].map((it) => drop(drawn, it)));
      bottom = Math.max(bottom, y + BOX);
      return drawn;
    };
    const root = place(tree[0] as TreeNodeRecord, top);
    this.#pointer('root', start - this.#arrow, top, root.x - start + this.#arrow);
    return bottom;
  }
}

/** Only the two designs that know nothing of VMAs are compared by the entries that they read. */
function entriesRead({ design, counters }: RmapStep): Cell[] {
  if (design !== 'none' && design !== 'pte_chain') return [];
  const total = counters.ptes_scanned + (design === 'pte_chain' ? counters.rmap_visits : 0);
  return [
    {
      lines: ['entries read', number(total)],
      tone: 'plain',
      tip: 'The page-table entries that all walks and sweeps have read since the boot.',
    },
  ];
}

function tallies(snapshot: RmapStep): Cell[] {
  const { rmap, counters } = snapshot;
  const { walk, frame } = rmap ?? {};
  return [
    {
      lines: ['visits', walk ? number(walk.visits) : '–'],
      tone: 'plain',
      tip: 'The places that this walk has tried.',
    },
    {
      lines: ['found', walk && frame ? `${number(walk.hits)} of ${number(frame.mapcount)}` : '–'],
      tone: 'plain',
      tip: 'The mappers that it has found.',
    },
    ...entriesRead(snapshot),
    {
      lines: ['rmap memory', `${number(counters.rmap_bytes)} bytes`],
      tone: 'plain',
      tip: "The memory that the whole machine's reverse map takes.",
    },
  ];
}

export function layOutRmap(snapshot: RmapStep, metrics: Metrics, minWidth: number): Scene {
  const { rmap } = snapshot;
  // Another view may have made the stage compact, and yet left plenty of width.
  const roomy = new RmapLayout(false);
  const layout = metrics.compact && roomy.width > minWidth ? new RmapLayout(true) : roomy;
  const { left, width } = layout;
  const end = rmap ? layout.structure(rmap) : 6 + 2 * BOX + LANE;
  if (!rmap) {
    const note = 'no mapped page is in view';
    layout.nodes.push(
      bandNode({
        key: 'band:rmap',
        note,
        from: 0,
        x: left,
        y: 6,
        width: width - 2 * left,
        height: end - 6,
      }),
    );
  }
  const present = rmap && presentOf(rmap);
  if (present) layout.note('rmap:working', workingOf(present, rmap), left, end + 5);
  const cells = tallies(snapshot);
  const each = (width - 2 * left + 5) / cells.length;
  for (const [index, cell] of cells.entries()) {
    layout.cell(`rmap:tally:${index}`, cell, left + index * each, end + LANE + 7, each - 5, STATUS);
  }
  return { nodes: layout.nodes, edges: layout.edges, width, height: end + LANE + STATUS + 12 };
}
