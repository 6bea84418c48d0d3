// Moving between places in a benchmark: by the address in the app, and without one inside another page.
import { createContext, type JSX, type ReactNode, use } from 'react';
import type { Place } from './links.ts';

export type Way = { hrefOf(place: Place): string } | { go(place: Place): void };

export const WayContext = createContext<Way>({ go() {} });

/** So that a reload, the browser's Back and a copied address all come to this place. */
export function notePlace(way: Way, place: Place): void {
  if ('hrefOf' in way) history.replaceState(history.state, '', way.hrefOf(place));
}

export function PlaceLink({
  to,
  label,
  children,
}: {
  to: Place;
  label?: string;
  children: ReactNode;
}): JSX.Element {
  const way = use(WayContext);
  return 'hrefOf' in way ? (
    <a className="button" aria-label={label} href={way.hrefOf(to)}>
      {children}
    </a>
  ) : (
    <button type="button" aria-label={label} onClick={() => way.go(to)}>
      {children}
    </button>
  );
}
