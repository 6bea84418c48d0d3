// The rows of the picture of memory, with empty lanes between them for the arrows.

import type { View } from '../../../lib/lesson/index.ts';
import type { Metrics } from '../../stage/metrics.ts';
import { MAX_LINKS } from './capture.ts';

export const HEIGHT = {
  margin: 8,
  tlb: 44,
  processHeader: 32,
  vmaHeader: 26,
  pageName: 20,
  entry: 44,
  arrows: 62,
  frame: 66,
  mappingArrows: 34,
  cardHeader: 28,
  link: 22,
  key: 14,
} as const;

/** From one letter of a VMA's chain to the next. */
export const CHAIN_PITCH = 21;

export type Rows = Record<
  'process' | 'vma' | 'entry' | 'processEnd' | 'ram' | 'frame' | 'ramEnd' | 'card' | 'end',
  number
>;

/** Where each row starts. */
export function rowsOf(views: readonly View[], { padding, compact }: Metrics): Rows {
  const process = HEIGHT.margin + (views.includes('tlb') ? HEIGHT.tlb + 12 : 0);
  const vma = process + HEIGHT.processHeader;
  const entry = vma + HEIGHT.vmaHeader + HEIGHT.pageName;
  const processEnd = entry + HEIGHT.entry + 2 * padding;
  const ram = processEnd + HEIGHT.arrows;
  const frame = ram + 12;
  const ramEnd = frame + HEIGHT.frame + 10;
  const card = ramEnd + HEIGHT.mappingArrows;
  const end = views.includes('anon_vmas') ? card + cardHeight(MAX_LINKS) : ramEnd;
  return {
    process,
    vma,
    entry,
    processEnd,
    ram,
    frame,
    ramEnd,
    card,
    end: end + HEIGHT.margin + (compact ? HEIGHT.key : 0),
  };
}

export const cardHeight = (links: number): number =>
  HEIGHT.cardHeader + links * (HEIGHT.link + 3) + 4;
