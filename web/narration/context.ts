// What a sentence can draw on, besides its own event.

import type { Phrase, Piece } from '../../lib/text/index.ts';
import type { CommandRecord, TraceEvent } from '../../wasm/index.ts';
import type { Tracepoint } from '../engine/snapshot.ts';

export interface Context extends Tracepoint {
  readonly command: CommandRecord;
  /** The names of the event's page and VMA. */
  readonly page: Piece;
  readonly area: Piece;
}

export type Sentences<Kind extends TraceEvent['kind'] = TraceEvent['kind']> = {
  readonly [K in Kind]: (event: Extract<TraceEvent, { kind: K }>, context: Context) => Phrase;
};
