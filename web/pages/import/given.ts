// What the import page was given. It may be large, and is nobody else's business, so it is not kept in the address.
import { useSyncExternalStore } from 'react';

export interface Given {
  readonly name: string;
  readonly blob: Blob;
}

let given: Given | undefined;
const listeners = new Set<() => void>();

export function give(it: Given): void {
  given = it;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useGiven = (): Given | undefined => useSyncExternalStore(subscribe, () => given);
