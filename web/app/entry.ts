// The tab's entry in the history, whose state outlives a reload even where storage is blocked.
import { unsaved } from '../ui/storage.ts';

interface State {
  /** One that is too long for the address. */
  readonly scenario?: string | undefined;
  readonly unsaved?: ReadonlyMap<string, string>;
}

const currentState = (): State => history.state ?? {};

export const scenarioInEntry = (): string | undefined => currentState().scenario;

export function restoreUnsaved(): void {
  for (const [key, value] of currentState().unsaved ?? []) unsaved.set(key, value);
}

export function rewriteEntry(hash: string, scenario: string | undefined): void {
  try {
    history.replaceState({ scenario, unsaved } satisfies State, '', hash || undefined);
  } catch {
    // A browser may refuse a large state, or too many changes. The page itself is none the worse.
  }
}
