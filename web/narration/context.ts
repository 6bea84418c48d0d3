// What a sentence can draw on, besides its own event.

import type { Phrase, Piece } from '../../lib/text/index.ts';
import { count } from '../../lib/text/index.ts';
import type { CommandRecord, TraceEvent } from '../../wasm/index.ts';
import { PAGE_SIZE } from '../../wasm/index.ts';
import type { Picture } from '../engine/picture.ts';

export interface Context {
  readonly picture: Picture;
  readonly command: CommandRecord;
  /** The names of the event's page and VMA. */
  readonly page: Piece;
  readonly area: Piece;
}

export type Sentences<Kind extends TraceEvent['kind'] = TraceEvent['kind']> = {
  readonly [K in Kind]: (event: Extract<TraceEvent, { kind: K }>, context: Context) => Phrase;
};

export const pages = (bytes: bigint): string => count((bytes + PAGE_SIZE - 1n) / PAGE_SIZE, 'page');

/** From this size on, a hole has more digits than anyone wants to read. */
export const HUGE = 10_000n * PAGE_SIZE;
