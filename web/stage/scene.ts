// The stage as geometry: boxes and arrows with stable keys, in the stage's own units.
import type { FrameRecord, Replay } from '../../wasm/index.ts';
import type {
  AnonVmaPicture,
  AreaNode,
  LinkPicture,
  Picture,
  Pin,
  PlacedPage,
  ProcessPicture,
  Tile,
  VmaPicture,
} from '../engine/picture.ts';

import type { Metrics } from './metrics.ts';

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A labelled box, for views that are made of nothing else. `text` and `title` have no outline. */
export interface Cell {
  readonly lines: readonly string[];
  readonly tone: 'plain' | 'on' | 'pale' | 'off' | 'alarm' | 'good' | 'text' | 'title';
  readonly tip: string;
  readonly pid?: number;
  readonly small?: boolean;
  /** Which line is bold, if not the second. */
  readonly strong?: number;
}

/** A stretch of the address line. */
export interface Span {
  readonly is: 'vma' | 'hole' | 'fold';
  /** The first that fits is written on it. */
  readonly says: readonly string[];
  /** A mark for each page, with its cache colour if it has one. */
  readonly ticks: readonly { readonly x: number; readonly width: number; readonly text: string }[];
  readonly verdict: 'refused' | 'chosen' | undefined;
}

/** What the `owners` view adds to a frame. */
export interface FrameMarks {
  /** It has just been handed out, and this was its tag. */
  readonly oldTag: string | undefined;
  /** The uid whose secret it holds. */
  readonly secretOf: number | undefined;
  /** It has just been cleared of this number, at this cost. */
  readonly wipe: { readonly old: number; readonly ns: number } | undefined;
}

export type Content =
  | { readonly kind: 'span'; readonly span: Span; readonly tip: string; readonly pid?: number }
  /** A node of the gap tree, or a folded subtree. With one line of text, it has no name. */
  | { readonly kind: 'branch'; readonly area: AreaNode; readonly lines: 1 | 2 | 3 }
  /** A dotted line straight down, from something to its place on the address line. */
  | { readonly kind: 'stem' }
  /** The textbook's table: `room` columns from the `first`, each `pitch` wide. */
  | {
      readonly kind: 'grid';
      readonly replay: Replay;
      readonly first: number;
      readonly room: number;
      readonly pitch: number;
    }
  | { readonly kind: 'cell'; readonly cell: Cell }
  /** Its note is centred in the space to the right of `from`, if it fits. */
  | { readonly kind: 'band'; readonly note: string; readonly from: number }
  | { readonly kind: 'key' }
  | { readonly kind: 'belt' }
  /** With `copy`, the same page again, under the scan's lens. */
  | { readonly kind: 'tile'; readonly tile: Tile; readonly copy?: boolean }
  | { readonly kind: 'pointer'; readonly lines: readonly string[] }
  | { readonly kind: 'note'; readonly text: string; readonly anchor: 'start' | 'end' }
  /** `free` frames on a scale that ends at `full`. */
  | {
      readonly kind: 'gauge';
      readonly zone: Picture['zone'];
      readonly free: number;
      readonly full: number;
    }
  | { readonly kind: 'stray'; readonly name: string; readonly pid: number }
  | { readonly kind: 'caption'; readonly lines: readonly string[]; readonly tip: string }
  | { readonly kind: 'process'; readonly process: ProcessPicture }
  | { readonly kind: 'vma'; readonly vma: VmaPicture; readonly showChain: boolean }
  | { readonly kind: 'page'; readonly page: PlacedPage }
  | { readonly kind: 'frame'; readonly frame: FrameRecord; readonly marks?: FrameMarks | undefined }
  | { readonly kind: 'anon_vma'; readonly anonVma: AnonVmaPicture }
  | { readonly kind: 'link'; readonly link: LinkPicture; readonly own: boolean }
  | { readonly kind: 'tlb'; readonly entry: Picture['tlb'][number]; readonly pid: number }
  | { readonly kind: 'more'; readonly hidden: number; readonly noun: string; readonly pin?: Pin };

/** A `faded` one is what a search has passed over. */
export type Node = Box & Content & { readonly key: string; readonly faded?: boolean };
export type NodeOf<Kind extends Content['kind']> = Extract<Node, { kind: Kind }>;

/** Leaves its box straight down, and curves only between `top` and `bottom`, where no box is. */
export interface Route {
  readonly fromX: number;
  readonly fromY: number;
  readonly top: number;
  readonly bottom: number;
  readonly toX: number;
  readonly toY: number;
}

export interface Edge extends Route {
  readonly key: string;
  readonly from: string;
  readonly to: string;
  /** The process whose colour it takes, if any. */
  readonly pid?: number | undefined;
  /** A tree's edge is a straight line, and says what a search has done with it. */
  readonly twig?: 'plain' | 'taken' | 'skipped';
}

export interface Scene {
  readonly nodes: readonly Node[];
  readonly edges: readonly Edge[];
  readonly width: number;
  readonly height: number;
}

export function cellNode(
  key: string,
  cell: Cell,
  x: number,
  y: number,
  width: number,
  height: number,
): Node {
  return { key, kind: 'cell', cell, x, y, width, height };
}

export function noteNode(
  key: string,
  text: string,
  box: Box,
  anchor: 'start' | 'end' = 'start',
): Node {
  return { key: `note:${key}`, kind: 'note', text, anchor, ...box };
}

/** A row's name in the gutter: `lines` where there is room, and otherwise `short`. */
export function captionNode(
  lines: readonly string[],
  short: string,
  tip: string,
  y: number,
  height: number,
  { compact, gutter }: Metrics,
): Node {
  const width = gutter - (compact ? 2 : 10);
  return {
    key: `caption:${lines}`,
    kind: 'caption',
    lines: compact ? [short] : lines,
    tip,
    x: 0,
    y,
    width,
    height,
  };
}

export const keys = {
  table: (level: number): string => `table:${level}`,
  process: (pid: number): string => `process:${pid}`,
  vma: (id: number): string => `vma:${id}`,
  page: (pid: number, address: bigint): string => `page:${pid}:${address}`,
  frame: (pfn: number): string => `frame:${pfn}`,
  /** A frame that is freed and used again holds another page, which must not glide from the first. */
  tile: ({ pfn, file, index }: FrameRecord): string => `tile:${pfn}:${file}:${index}`,
  mapper: (pid: number, address: bigint): string => `mapper:${pid}:${address}`,
  candidate: (pid: number, vma: number, address: bigint): string =>
    `candidate:${pid}:${vma || address}`,
  branch: (id: number): string => `branch:${id}`,
  span: (id: number): string => `span:${id}`,
  /** The one below that VMA; with 0, the one above the last. */
  hole: (id: number): string => `hole:${id}`,
  lock: (serial: number): string => `lock:${serial}`,
  party: (serial: number, name: string): string => `party:${serial}:${name}`,
  anonVma: (id: number): string => `anon_vma:${id}`,
  link: (anonVma: number, vma: number): string => `link:${anonVma}:${vma}`,
  tlb: (pid: number, address: bigint): string => `tlb:${pid}:${address}`,
};
