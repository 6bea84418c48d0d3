// Code and text that are fetched when first shown. React's own lazy() would do, but Suspense holds
// back whatever it waited for until 300 ms have passed, however soon that arrives.
import { type ComponentType, type JSX, useSyncExternalStore } from 'react';
import { refuseUnfetched } from '../engine/failure.ts';
import { Boundary } from './Boundary.tsx';

export class Fetched<T> {
  readonly #fetch: () => Promise<T>;
  readonly #listeners = new Set<() => void>();
  #outcome: { value: T } | 'failed' | undefined;
  #started = false;

  constructor(fetch: () => Promise<T>) {
    this.#fetch = fetch;
  }

  /** Also for a page that expects to need it soon. */
  readonly start = (): void => {
    if (this.#started) return;
    this.#started = true;
    this.#fetch().then(
      (value) => this.#settle({ value }),
      () => this.#settle('failed'),
    );
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    this.start();
    return () => this.#listeners.delete(listener);
  };

  readonly outcome = (): { value: T } | 'failed' | undefined => this.#outcome;

  #settle(outcome: { value: T } | 'failed'): void {
    this.#outcome = outcome;
    for (const listener of this.#listeners) listener();
  }
}

/** Nothing until it has arrived. A failure throws, for a Boundary to show. */
export function useFetched<T>(fetched: Fetched<T>): T | undefined {
  const outcome = useSyncExternalStore(fetched.subscribe, fetched.outcome);
  return outcome === 'failed' ? refuseUnfetched() : outcome?.value;
}

type OnDemand<Props> = ((props: Props) => JSX.Element) & { prefetch(): void };

/** A part that cannot be fetched says so in its own place, and the page around it goes on. */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): OnDemand<Props> {
  const fetched = new Fetched(load);
  // biome-ignore lint/correctness/noComponentHookFactories: like lazy(), it is called once, at the top of a module.
  function Awaited(props: Props): JSX.Element | undefined {
    const Loaded = useFetched(fetched)?.default;
    return Loaded && <Loaded {...props} />;
  }
  const guarded = (props: Props): JSX.Element => (
    <Boundary>
      <Awaited {...props} />
    </Boundary>
  );
  return Object.assign(guarded, { prefetch: fetched.start });
}
