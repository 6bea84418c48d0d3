// Keeps what a page shows in its address, so that back, forward and reload return to it.
import { type Attributes, entriesOf, packLink } from '../../lib/link/index.ts';
import { rewriteEntry } from '../ui/history-entry.ts';

/** Browsers punish a page that rewrites its address more than about ten times a second for long. */
const BURST = 30;
const REFILL_MS = 200;
/** A longer scenario goes in the history's entry instead. */
const MAX_SCENARIO = 100_000;

function queryOf({ lesson: _, ...attributes }: Attributes): string {
  if (attributes.scenario !== undefined) return packLink(attributes);
  const written = entriesOf(attributes).filter(
    ([name, value]) => name !== 'at' || value !== '0' || attributes.from,
  );
  return String(new URLSearchParams(written)).replaceAll('%3A', ':');
}

/** One for each visit to a page. It stops writing once the reader has gone elsewhere. */
export class Address {
  attributes: Attributes = {};
  /** The text of a lesson that is not one of ours. */
  loaded: string | undefined;
  #hash = location.hash;
  #allowance = BURST;
  #counted = performance.now();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** What to give to others, who may be unable to reach wherever a loaded lesson came from. */
  get shared(): Attributes {
    if (this.loaded === undefined) return this.attributes;
    return { ...this.attributes, lesson: undefined, src: undefined, scenario: this.loaded };
  }

  update(change: Attributes): void {
    const attributes = { ...this.attributes, ...change };
    if (JSON.stringify(attributes) === JSON.stringify(this.attributes)) return;
    this.attributes = attributes;
    const now = performance.now();
    this.#allowance = Math.min(BURST, this.#allowance + (now - this.#counted) / REFILL_MS);
    this.#counted = now;
    clearTimeout(this.#timer);
    if (this.#allowance >= 1) this.#write();
    else this.#timer = setTimeout(() => this.#write(), REFILL_MS);
  }

  /** Starts a new entry in the history, so that Back returns to this one. */
  branch(): void {
    if (location.hash === this.#hash) history.pushState(history.state, '');
  }

  #write(): void {
    if (location.hash !== this.#hash) return;
    const { scenario = '', ...rest } = this.attributes;
    const long = scenario.length > MAX_SCENARIO;
    const query = queryOf(long ? rest : this.attributes);
    this.#allowance--;
    rewriteEntry(`${this.#hash.split('?')[0]}${query && `?${query}`}`, long ? scenario : undefined);
    this.#hash = location.hash;
  }
}
