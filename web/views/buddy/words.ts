// What a block is called, and how it looks.

import { bytes, frameRange } from '../../../lib/text/index.ts';
import { type FrameUse, PAGE_SIZE } from '../../../wasm/index.ts';
import type { Block } from './capture.ts';

export const MARGIN = 6;
export const blockKey = (pfn: number): string => `block:${pfn}`;
export const sizeOf = (frames: number): string => bytes(frames * Number(PAGE_SIZE));

const USES: Record<FrameUse, readonly string[]> = {
  anon: ["a process's page", 'page', 'p'],
  file: ["a file's page", 'file', 'f'],
  zero: ['the zero page', 'zero', 'z'],
  table: ['a page table', 'table', 't'],
  slab: ['a slab', 'slab', 's'],
  driver: ["a driver's"],
};

/** The longest first. */
export function namesOf({ free, inHand, huge, name, use }: Block): readonly string[] {
  if (inHand) return ['in hand', '•'];
  if (free) return ['free'];
  if (huge) return ['a huge page', 'huge'];
  return name ? [name] : USES[use];
}

/** A process's pages have its colour. */
export const hueOf = ({ use, inHand, pid }: Block): string =>
  inHand ? 'warned' : pid ? '' : use === 'driver' ? 'hue-5' : 'muted';

export const lookOf = (block: Block): string =>
  block.free ? 'spared unfilled' : `${hueOf(block)} solid thin`;

export const wordsFor = (block: Block): string =>
  `${frameRange(block.pfn, block.count).replace('f', 'F')}: ${namesOf(block)[0]}`;
