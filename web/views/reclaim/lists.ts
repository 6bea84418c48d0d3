// The LRU lists as belts that run from left to right, and under them the page that a scan is judging.

import { count } from '../../../lib/text/index.ts';
import type { LruList, TraceEvent, Verdict } from '../../../wasm/index.ts';
import { listName } from '../../narration/reclaim.ts';
import type { Metrics } from '../../stage/metrics.ts';
import type { Node, Scene } from '../../stage/scene.ts';
import {
  bandNode,
  type Cell,
  captionNode,
  cellNode,
  moreNode,
  noteNode,
  pointerNode,
} from '../../stage/shapes.tsx';
import type { Belt, ReclaimStep, Scan } from './capture.ts';
import { beltNode, tileNode } from './shapes.tsx';
import { mapperKey, tileKey } from './words.ts';

const TILE = 50;
const PAD = 5;
const BELT = TILE + 2 * PAD;
const LINE = 17;
/** The lists' names are longer than other rows'. */
const WIDER = 10;
const FEWEST_PLACES = 6;

const TIPS: Record<LruList, string> = {
  active_file: 'Pages of files that were used more than once. A scan only ever demotes these.',
  inactive_file: 'Pages of files on trial. One that reaches the tail unused is evicted.',
  active_anon: 'Anonymous pages that are new, or were used again. A scan only ever demotes these.',
  inactive_anon: 'Anonymous pages on trial. One that reaches the tail unused goes to swap.',
  unevictable: 'Pages that mlock keeps in RAM. No scan comes here.',
  none: '',
};

const VERDICTS: Record<Verdict, [deed: string, tone: Cell['tone']]> = {
  protect: ['protect', 'good'],
  deactivate: ['demote', 'on'],
  busy: ['skip', 'on'],
  activate: ['promote', 'good'],
  no_swap: ['no swap', 'on'],
  mlocked: ['locked', 'on'],
  mapped: ['mapped', 'on'],
  keep: ['keep', 'on'],
  write: ['write', 'alarm'],
  free: ['evict', 'alarm'],
};

/** The belts' measures. Tails line up on the right, so the scan always works in one place. */
interface Placement {
  readonly metrics: Metrics;
  readonly pitch: number;
  readonly left: number;
  readonly right: number;
}

const placesIn = ({ size, head, tail }: Belt): number =>
  head.length + tail.length + Number(size > head.length + tail.length);

function note(
  key: string,
  text: string,
  x: number,
  y: number,
  width: number,
  anchor: 'start' | 'end' = 'start',
  height = LINE,
): Node {
  return noteNode(key, text, { x, y, width, height }, anchor);
}

function beltNodes(belt: Belt, y: number, { metrics, pitch, left, right }: Placement): Node[] {
  const { list, size, head, tail } = belt;
  const box = (place: number): Pick<Node, 'x' | 'y' | 'width' | 'height'> => ({
    x: right - (placesIn(belt) - place) * pitch,
    y: y + PAD,
    width: pitch - PAD,
    height: TILE,
  });
  const hidden = size - head.length - tail.length;
  const name = listName(list);
  const caption = captionNode([name, count(size, 'page')], '', TIPS[list], y, BELT, metrics);
  return [
    // On a narrow stage the name goes above the belt, since it would not fit beside it.
    metrics.compact
      ? note(list, `${name}: ${count(size, 'page')}`, left, y - LINE, right - left - 110)
      : { ...caption, key: `caption:${list}`, x: WIDER },
    beltNode({ key: `belt:${list}`, x: left, y, width: right - left, height: BELT }),
    ...[...head, ...tail].map((tile, index): Node => {
      const place = index + Number(hidden > 0 && index >= head.length);
      return tileNode({ key: tileKey(tile), tile, ...box(place) });
    }),
    ...(hidden > 0
      ? [moreNode({ key: `more:${list}`, hidden, noun: 'pages', ...box(head.length) })]
      : []),
  ];
}

/** Where a page goes from the tail. */
function exitNote({ list }: Belt, y: number, { metrics, right }: Placement): Node[] {
  if (list === 'unevictable') return [];
  const exit = list.startsWith('active') ? '↙ demoted' : '→ evicted';
  return [
    metrics.compact
      ? note(`exit:${list}`, `tail ${exit}`, right - 110, y - LINE, 110, 'end')
      : note(`exit:${list}`, exit, right + 4, y, 70, 'start', BELT),
  ];
}

export function verdictOf(event: TraceEvent): Cell {
  const tip = 'What the scan does with this page.';
  if (event.kind === 'scan_page' || event.kind === 'pte_aged')
    return { lines: ['verdict', '?'], tone: 'off', tip };
  const verdict =
    event.kind === 'scan_verdict'
      ? event.verdict
      : event.kind === 'page_written'
        ? 'write'
        : 'free';
  const [deed, tone] = VERDICTS[verdict];
  const judged = ['protect', 'deactivate', 'activate'].includes(verdict) && 'referenced' in event;
  return {
    lines: [judged ? (event.referenced ? 'was used' : 'unused') : 'verdict', deed],
    tone,
    tip,
  };
}

export function mapperCells(
  { tile, mappers }: Scan,
  { event }: ReclaimStep,
): [key: string, cell: Cell][] {
  if (mappers.length === 0) {
    const tip = 'No entry points at this placement, so there is no young bit to read.';
    return [['scan:nobody', { lines: ['no mapper'], tone: 'off', tip }]];
  }
  return mappers.map(({ pid, address, process, name, hit, young }) => {
    const cleared =
      event.kind === 'pte_aged' &&
      event.young &&
      event.task.pid === pid &&
      event.address === address;
    const state = !hit
      ? 'removed'
      : cleared
        ? 'was young'
        : young
          ? 'young'
          : event.kind === 'scan_verdict' && event.referenced
            ? 'now old'
            : 'old';
    const tip = `${process}'s entry for ${name}, one of ${count(Math.max(1, tile.mapcount), 'mapper')}. Using the page sets its young bit.`;
    return [
      mapperKey(pid, address),
      { lines: [process, state], tone: young ? 'on' : hit ? 'plain' : 'off', tip, pid },
    ];
  });
}

function scanNodes(
  snapshot: ReclaimStep,
  top: number,
  { metrics, pitch, left, right }: Placement,
): Node[] {
  const { scan, event } = snapshot;
  const { compact } = metrics;
  const tip = 'The page at the tail, the entries that its reverse map leads to, and the verdict.';
  const placement: Node[] = [
    compact
      ? note('scan', 'the scan', left, top - LINE, 100)
      : { ...captionNode(['the scan'], '', tip, top, BELT, metrics), x: WIDER },
    bandNode({
      key: 'band:scan',
      note: scan ? '' : 'no page is being judged',
      from: 0,
      x: left,
      y: top,
      width: right - left,
      height: BELT,
    }),
  ];
  if (!scan) return placement;
  const [y, arrow, chip, verdict] = [
    top + PAD,
    compact ? 18 : 58,
    compact ? 78 : 84,
    compact ? 62 : 72,
  ];
  const from = left + pitch + arrow;
  const until = right - PAD - verdict - (compact ? arrow : 26);
  const room = Math.max(1, Math.floor((until - from) / chip));
  const all = mapperCells(scan, snapshot);
  const at =
    'address' in event
      ? all.findIndex(([key]) => key === mapperKey(event.task.pid, event.address))
      : 0;
  const cells = all.slice(Math.max(0, at + 1 - room)).slice(0, room);
  const after = from + cells.length * chip;
  return [
    ...placement,
    tileNode({
      key: `scan:${tileKey(scan.tile)}`,
      tile: scan.tile,
      copy: true,
      x: left + PAD,
      y,
      width: pitch - PAD,
      height: TILE,
    }),
    pointerNode({
      key: 'scan:rmap',
      lines: compact ? [] : ['reverse', 'map'],
      x: left + pitch,
      y,
      width: arrow,
      height: TILE,
    }),
    ...cells.map(([key, cell], index) =>
      cellNode(key, cell, from + index * chip, y, chip - 3, TILE),
    ),
    pointerNode({
      key: 'scan:then',
      lines: [],
      x: after,
      y,
      width: right - PAD - verdict - after,
      height: TILE,
    }),
    cellNode('scan:verdict', verdictOf(event), right - PAD - verdict, y, verdict, TILE),
  ];
}

/** Explains only what is there to be seen. */
function keyTo({ belts }: ReclaimStep, compact: boolean): string {
  const tiles = belts.flatMap(({ head, tail }) => [...head, ...tail]);
  const mapped = compact
    ? 'young: used lately · old: not'
    : 'young: used since the last scan · old: not used since';
  return [
    tiles.some(({ mapcount }) => mapcount > 0) && mapped,
    tiles.some(({ executable }) => executable) && (compact ? '▶ code' : '▶ program code'),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function layOutBelts(snapshot: ReclaimStep, metrics: Metrics, minWidth: number): Scene {
  const { compact } = metrics;
  const [pitch, left, exit] = compact ? [52, 2, 2] : [72, metrics.gutter + WIDER, 76];
  const places = Math.max(FEWEST_PLACES, ...snapshot.belts.map(placesIn));
  const width = Math.max(minWidth, left + PAD + places * pitch + exit);
  const placement = { metrics, pitch, left, right: width - exit };
  const nodes: Node[] = compact
    ? []
    : [
        note('head', 'head: pages join here', left, 4, 200),
        note('tail', 'tail: scans take from here', placement.right - 200, 4, 200, 'end'),
      ];
  let y = 4 + LINE;
  for (const belt of snapshot.belts) {
    nodes.push(...beltNodes(belt, y, placement), ...exitNote(belt, y, placement));
    y += BELT + (compact ? LINE + 3 : belt.list.startsWith('active') ? 6 : 16);
  }
  nodes.push(...scanNodes(snapshot, y, placement));
  nodes.push(note('key', keyTo(snapshot, compact), left, y + BELT + 3, width - left));
  return { nodes, edges: [], width, height: y + BELT + LINE + 6 };
}
