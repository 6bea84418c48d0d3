// The tab's entry in the history, whose state outlives a reload even where storage is blocked.
import { carryUnsaved } from './storage.ts';

/** Where the page was scrolled to when the reader followed a link, and that link. */
export interface Departure {
  readonly top: number;
  readonly href: string;
  /** Among the page's links that lead there. */
  readonly place: number;
}

/** One that is too long for the address. */
export const scenarioInEntry = (): string | undefined => history.state?.scenario;

export const departureInEntry = (): Departure | undefined => history.state?.departure;

export function rewriteEntry(
  hash: string,
  scenario?: string,
  departure = departureInEntry(),
): void {
  try {
    history.replaceState({ scenario, departure }, '', hash || undefined);
  } catch {
    // A browser may refuse a large state, or too many changes. The page itself is none the worse.
  }
  carryUnsaved();
}
