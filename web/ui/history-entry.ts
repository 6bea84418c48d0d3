// The tab's entry in the history, whose state outlives a reload even where storage is blocked.
import { carryUnsaved } from './storage.ts';

/** One that is too long for the address. */
export const scenarioInEntry = (): string | undefined => history.state?.scenario;

export function rewriteEntry(hash: string, scenario?: string): void {
  try {
    history.replaceState({ scenario }, '', hash || undefined);
  } catch {
    // A browser may refuse a large state, or too many changes. The page itself is none the worse.
  }
  carryUnsaved();
}
