// The worker's half of the pictures, which loads no React.

import type { Snapshot, Tracepoint } from '../engine/snapshot.ts';
import { foldersOf } from './index.ts';

const CAPTURES = import.meta.glob<(tracepoint: Tracepoint) => object>('./*/capture.ts', {
  import: 'default',
  eager: true,
});

/** A picture that is off captures nothing. */
export function captureAll(tracepoint: Tracepoint): Snapshot['captures'] {
  return Object.fromEntries(
    foldersOf(tracepoint.views).map((name) => [
      name,
      CAPTURES[`./${name}/capture.ts`]?.(tracepoint) ?? {},
    ]),
  );
}
