// Which figure, if any, fills the screen for a lecture.
import { use, useSyncExternalStore } from 'react';
import { type Host, HostContext } from './host.ts';

let presented: Host | undefined;
const listeners = new Set<() => void>();

export function present(host: Host | undefined): void {
  presented = host;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const usePresenting = (): boolean =>
  useSyncExternalStore(subscribe, () => presented) === use(HostContext);
