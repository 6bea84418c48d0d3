// A page on an LRU list, in words, and the keys of this picture's shapes.

import type { FrameRecord } from '../../../wasm/index.ts';
import { listName } from '../../narration/reclaim.ts';
import type { Tile } from './capture.ts';

/** A frame that is freed and used again holds another page, which must not glide from the first. */
export const tileKey = ({ pfn, file, index }: FrameRecord): string =>
  `listed:${pfn}:${file}:${index}`;
export const mapperKey = (pid: number, address: bigint): string => `mapper:${pid}:${address}`;

/** The one thing about a page that matters most to a scan. */
export function tileState({
  free,
  locked,
  writeback,
  young,
  referenced,
  mapcount,
  written,
}: Tile): string {
  if (free) return 'free';
  if (locked || writeback) return locked ? 'reading' : 'writing';
  if (young || referenced) return young ? 'young' : 'seen once';
  if (mapcount > 0) return 'old';
  return written ? 'dirty' : 'no mark';
}

export const TILE_STATES: Record<string, string> = {
  young: 'used since a scan last looked',
  old: 'not used since a scan last looked',
  'seen once': 'marked as used once',
  reading: 'being read from the disk',
  writing: 'being written to the disk',
  dirty: 'unmapped, but not yet on the disk',
  'no mark': 'not read since it last changed lists',
};

/** The picture shows whose it is only by colour. */
export const tileName = ({ process, name }: Tile): string =>
  process && name ? `${process}'s ${name}` : name;

export function describeTile(tile: Tile): string {
  if (tile.list === 'none') return `Frame ${tile.pfn}: on no list any more`;
  return `${tileName(tile)} in frame ${tile.pfn}, on the ${listName(tile.list)} list: ${TILE_STATES[tileState(tile)]}`;
}
