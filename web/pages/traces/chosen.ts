// What the trace page holds, kept while the reader is on other pages. A trace may be gigabytes, so
// unlike a lesson it cannot be kept in the address.
import { useSyncExternalStore } from 'react';
import type { PolicySet, TracePolicy, TypedOptions } from '../../../lib/trace/index.ts';

export interface Chosen {
  readonly name: string;
  readonly blob: Blob;
}

export interface Choices {
  readonly text: string;
  readonly trace: Chosen | undefined;
  readonly options: TypedOptions;
  readonly mapped: boolean;
  readonly compared: PolicySet;
  readonly policy: TracePolicy;
  /** As typed; nothing until the reader has. */
  readonly frames: string | undefined;
}

const BELADY = '1,2,3,4,1,2,5,1,2,3,4,5';

let choices: Choices = {
  text: BELADY,
  trace: undefined,
  options: {},
  mapped: false,
  compared: 'Linux, and the usual four',
  policy: 'fifo',
  frames: undefined,
};
const listeners = new Set<() => void>();

export function choose(change: Partial<Choices>): void {
  choices = { ...choices, ...change };
  for (const listener of listeners) listener();
}

/** How to read a file holds for an edited copy of it, but not for another. */
export function openTrace(trace: Chosen): void {
  choose({ trace, options: trace.name === choices.trace?.name ? choices.options : {} });
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useChoices = (): Choices => useSyncExternalStore(subscribe, () => choices);
