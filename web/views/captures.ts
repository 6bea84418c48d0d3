// The worker's half of the pictures, which loads no React.

import type { Snapshot, Tracepoint } from '../engine/snapshot.ts';
import { foldersOf } from './index.ts';
import memory from './memory/capture.ts';

/** By the paths of their files, from a folder beside this one. */
export type Captures = Readonly<Record<string, (tracepoint: Tracepoint) => object>>;

/** Those of the first lesson. */
export const FIRST_CAPTURES: Captures = { '../views/memory/capture.ts': memory };

export const pathOf = (folder: string): string => `../views/${folder}/capture.ts`;

/** A picture that is off captures nothing. */
export function captureAll(tracepoint: Tracepoint, captures: Captures): Snapshot['captures'] {
  return Object.fromEntries(
    foldersOf(tracepoint.views).map((name) => [name, captures[pathOf(name)]?.(tracepoint) ?? {}]),
  );
}
