// The latest replays of page references.

import type { Replay } from '../../../wasm/index.ts';
import type { Snapshot, Tracepoint } from '../../engine/snapshot.ts';

export interface TextbookCapture {
  readonly replays: readonly Replay[];
}

export type TextbookStep = Snapshot & TextbookCapture;

export default function capture({ machine }: Tracepoint): TextbookCapture {
  return { replays: machine.replays() };
}
