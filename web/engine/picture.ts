// What the worker sends for one step: the part of the machine that a figure has room to show.
import type {
  Actor,
  AnonVmaRecord,
  AreaNodeRecord,
  Areas,
  CommandRecord,
  Counters,
  EntryRecord,
  FrameRecord,
  LevelRecord,
  LockRecord,
  Look,
  LruList,
  MapperRecord,
  Owners,
  PartyRecord,
  ProfileRecord,
  Replay,
  RmapRecord,
  Step,
  TableStepRecord,
  TaskRecord,
  TlbEntryRecord,
  TreeNodeRecord,
  VmaRecord,
  ZoneRecord,
} from '../../wasm/index.ts';

/** How many of an anon_vma's VMAs are drawn. */
export const MAX_LINKS = 3;

/** A place that the reader wants kept in sight. */
export interface Pin {
  readonly pid: number;
  readonly address?: bigint | undefined;
}

export interface Lens {
  /** About how many pages fit side by side. */
  readonly columns: number;
  readonly zeroPage: boolean;
  readonly kernelFrames: boolean;
  /** PSS takes a visit to every page, so it is worked out only on request. */
  readonly pss?: boolean;
  /** The LRU lists to draw even while they are empty. Without this, none is drawn. */
  readonly lists?: readonly LruList[] | undefined;
  readonly tlb?: boolean;
  readonly rmap?: boolean;
  readonly locks?: boolean;
  readonly areas?: boolean;
  readonly colours?: boolean;
  readonly owners?: boolean;
  /** A byte for every frame of RAM, so it is asked for one step at a time. */
  readonly frameMap?: boolean;
  readonly pin?: Pin | undefined;
  /** Where there is room for only one, show the pinned page and not the step's own. */
  readonly pinFirst?: boolean | undefined;
}

/** Stands for things left out. Its pin leads to the nearest of them. */
export interface Gap {
  readonly hidden: number;
  readonly pin: Pin;
}

export interface PagePicture {
  readonly address: bigint;
  /** As a scenario would write it: `heap[2]`. */
  readonly name: string;
  readonly entry: EntryRecord | undefined;
}

export interface VmaPicture extends VmaRecord {
  readonly name: string;
  readonly chain: readonly number[];
  readonly pages: readonly (PagePicture | Gap)[];
}

export interface ProcessPicture extends TaskRecord {
  readonly pss: number;
  readonly areas: readonly (VmaPicture | Gap)[];
  /** A page that it is trying to use, which lies in none of its VMAs. */
  readonly stray?: PagePicture | undefined;
}

export interface LinkPicture extends VmaRecord {
  readonly name: string;
  readonly process: string;
}

export interface AnonVmaPicture extends AnonVmaRecord {
  /** Some of its `links`. */
  readonly listed: readonly LinkPicture[];
}

/** The address that the running process is using, and the tables that lead to it. */
export interface Translation {
  readonly pid: number;
  readonly address: bigint;
  readonly steps: readonly TableStepRecord[];
  readonly entry: EntryRecord | undefined;
}

/** A page on an LRU list, with what the reverse map knows of it. */
export interface Tile extends FrameRecord {
  readonly name: string;
  /** Of a process that maps it. */
  readonly pid: number | undefined;
  readonly process: string | undefined;
  readonly young: boolean;
  readonly executable: boolean;
  /** Written since the disk last had it, even if only an entry knows that yet. */
  readonly written: boolean;
}

/** The two ends of a list, each from head to tail. */
export interface Belt {
  readonly list: LruList;
  readonly size: number;
  readonly head: readonly Tile[];
  readonly tail: readonly Tile[];
}

/** The page that reclaim is judging, and the first few entries that map it. */
export interface Scan {
  readonly tile: Tile;
  readonly mappers: readonly (MapperRecord & { readonly name: string })[];
}

/** One place where a walk looks, numbered from 1 in the walk's order. */
export interface Candidate extends MapperRecord {
  readonly turn: number;
  readonly name: string;
}

/** What leads from one frame to its mappers. */
export interface RmapPicture extends RmapRecord {
  readonly frame: FrameRecord;
  readonly name: string;
  readonly tree: readonly TreeNodeRecord[];
  /** Those around the walk's present one. */
  readonly near: readonly Candidate[];
  /** How far a `rmap` line has got, while one is walking. */
  readonly walk:
    | { readonly visits: number; readonly hits: number; readonly done: boolean }
    | undefined;
}

/** A lock that is held, with the first of its holders and waiters. */
export interface Queue {
  readonly lock: LockRecord;
  readonly parties: readonly PartyRecord[];
}

export interface LocksPicture {
  /** The longest first. */
  readonly queues: readonly Queue[];
  readonly held: number;
  readonly table: readonly LockRecord[];
  readonly profile: readonly ProfileRecord[];
}

/** A VMA, or with `folded`, that many of them. */
export interface AreaNode extends AreaNodeRecord {
  readonly name: string;
  /** The search's last word on it. */
  readonly look: Look | undefined;
}

/** One process's holes, and what the search keeps to find them. */
export interface AreasPicture extends Omit<Areas, 'looks'> {
  readonly pid: number;
  readonly process: string;
  readonly vmas: number;
  readonly colours: number;
  /** In address order. */
  readonly nodes: readonly AreaNode[];
}

export interface ColoursPicture {
  readonly colours: number;
  /** Mappings whose pages can be shared. */
  readonly mappings: readonly LinkPicture[];
}

export interface Picture extends Step {
  /** Side by side: this step is the other machine's, and this one is as it was. */
  readonly waiting?: boolean;
  readonly arch: string;
  readonly levels: readonly LevelRecord[];
  readonly translation: Translation | undefined;
  readonly command: CommandRecord | undefined;
  readonly actor: Actor;
  /** The modelled clock, in nanoseconds. */
  readonly now: number;
  /** What to call the event's page, its VMA, and the page in its frame. */
  readonly names: { readonly page: string; readonly vma: string; readonly frame: string };
  readonly zone: ZoneRecord & { readonly frames: number };
  readonly belts: readonly Belt[];
  readonly scan: Scan | undefined;
  /** The `rmap` setting. */
  readonly design: string;
  readonly rmap: RmapPicture | undefined;
  readonly locks: LocksPicture | undefined;
  readonly areas: AreasPicture | undefined;
  readonly colours: ColoursPicture | undefined;
  readonly owners: Owners | undefined;
  readonly replays: readonly Replay[];
  /** Each frame's place in FRAME_CLASS. */
  readonly frameMap: Uint8Array | undefined;
  readonly counters: Counters;
  readonly processes: readonly (ProcessPicture | Gap)[];
  readonly frames: readonly FrameRecord[];
  readonly anonVmas: readonly AnonVmaPicture[];
  readonly hiddenAnonVmas: number;

  readonly tlb: readonly (TlbEntryRecord & { readonly name: string })[];
  /** The tables on the way to the pinned address. */
  readonly walk: readonly TableStepRecord[];
}

export const isGap = (item: object): item is Gap => 'hidden' in item;

export function shown<T extends object>(items: readonly (T | Gap)[]): T[] {
  return items.filter((item): item is T => !isGap(item));
}

export interface PlacedPage extends PagePicture {
  readonly process: ProcessPicture;
  readonly vma: VmaPicture;
}

export function pagesOf({ processes }: Pick<Picture, 'processes'>): PlacedPage[] {
  return shown(processes).flatMap((process) =>
    shown(process.areas).flatMap((vma) =>
      shown(vma.pages).map((page) => ({ ...page, process, vma })),
    ),
  );
}

/** The frame that a page's entry points at, if it is neither empty nor in swap. */
export const frameOf = ({ entry }: PagePicture): number | undefined =>
  entry?.present ? entry.pfn : undefined;
