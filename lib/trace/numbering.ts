// Gives each page a small number, in order of first use, and keeps the references as those.

import type { References } from '../scenario/index.ts';
import { fail, number } from '../text/index.ts';

const MAX_REFERENCES = 100_000_000;
const MAX_PAGES = 8_000_000;
const CHUNK = 2 ** 20;
/** What a batch looks at must still be in the processor's cache when it is looked at again. */
const BATCH = 2 ** 12;
const NEAR_PAGES = 2 ** 24;

/** A Map would take four times as long, and this is the reader's inner loop. */
export class Numbering {
  readonly #pages: number[] = [];
  /** For pages near the first, their number + 1. Memory that is never touched costs nothing. */
  readonly #near = new Int32Array(NEAR_PAGES);
  #nearStart = 0;
  /** For the rest, a hash table of pairs: a page, and beside it its number + 1. */
  #table = new Float64Array(2 * 1024);
  #shift = 22;
  #hashed = 0;

  readonly #batch = new Float64Array(BATCH);
  #waiting = 0;
  readonly #full: Uint32Array[] = [];
  #chunk = new Uint32Array(CHUNK);
  #length = 0;

  add(page: number): void {
    this.#batch[this.#waiting++] = page;
    if (this.#waiting === BATCH) this.#flush();
  }

  get added(): number {
    return this.#count + this.#waiting;
  }

  /** Once all have been added. */
  references(): References {
    this.#flush();
    const chunks = [...this.#full, this.#chunk.subarray(0, this.#length)];
    return { count: this.#count, pages: this.#pages.length, chunks };
  }

  /** The pages of the first references. */
  first(count: number): number[] {
    const numbers = (this.#full[0] ?? this.#chunk).subarray(0, Math.min(count, this.#count));
    return Array.from(numbers, (it) => this.#pages[it] ?? 0);
  }

  /** The pages, each at its number. */
  pages(): Float64Array {
    return Float64Array.from(this.#pages);
  }

  get #count(): number {
    return this.#full.length * CHUNK + this.#length;
  }

  #flush(): void {
    if (this.#count === 0) this.#nearStart = Math.max(0, (this.#batch[0] ?? 0) - NEAR_PAGES / 2);
    if (this.#length === CHUNK) this.#nextChunk();
    const batch = this.#batch;
    const numbers = this.#chunk.subarray(this.#length, this.#length + this.#waiting);
    this.#glance(numbers);
    for (let at = 0; at < numbers.length; at++)
      numbers[at] = (numbers[at] || this.#lookUp(batch[at] as number)) - 1;
    this.#length += this.#waiting;
    this.#waiting = 0;
    if (this.#count > MAX_REFERENCES)
      fail(undefined, `a trace is limited to ${number(MAX_REFERENCES)} references`);
  }

  /**
   * Gives each page of the batch its number + 1, if that is in the first place to look, or else 0.
   * Nothing here branches on what it finds, so the processor waits for many cache misses at once.
   */
  #glance(numbers: Uint32Array): void {
    const [batch, near, nearStart, table] = [this.#batch, this.#near, this.#nearStart, this.#table];
    for (let at = 0; at < numbers.length; at++) {
      const page = batch[at] as number;
      const place = page - nearStart;
      if (place >= 0 && place < NEAR_PAGES) numbers[at] = near[place | 0] as number;
      else {
        const home = this.#homeOf(page);
        numbers[at] = (table[home + 1] as number) & -Number(table[home] === page);
      }
    }
  }

  #nextChunk(): void {
    this.#full.push(this.#chunk);
    this.#chunk = new Uint32Array(CHUNK);
    this.#length = 0;
  }

  #homeOf(page: number): number {
    const mixed = (page | 0) ^ Math.imul((page / 2 ** 32) | 0, 0x85ebca6b);
    return 2 * (Math.imul(mixed, 0x9e3779b1) >>> this.#shift);
  }

  #placeOf(page: number): number {
    const table = this.#table;
    let at = this.#homeOf(page);
    while (table[at + 1] !== 0 && table[at] !== page) at = (at + 2) & (table.length - 1);
    return at;
  }

  /** Returns its number + 1. */
  #admit(page: number): number {
    if (this.#pages.length === MAX_PAGES)
      fail(undefined, `a trace is limited to ${number(MAX_PAGES)} different pages`);
    return this.#pages.push(page);
  }

  /** Returns its number + 1. */
  #lookUp(page: number): number {
    const place = page - this.#nearStart;
    if (place >= 0 && place < NEAR_PAGES) {
      this.#near[place | 0] ||= this.#admit(page);
      return this.#near[place | 0] as number;
    }
    const at = this.#placeOf(page);
    const known = this.#table[at + 1] ?? 0;
    if (known > 0) return known;
    this.#table[at] = page;
    this.#table[at + 1] = this.#admit(page);
    if (4 * ++this.#hashed > this.#table.length) this.#grow();
    return this.#pages.length;
  }

  #grow(): void {
    const old = this.#table;
    this.#table = new Float64Array(2 * old.length);
    this.#shift--;
    for (let from = 0; from < old.length; from += 2) {
      if (!old[from + 1]) continue;
      const to = this.#placeOf(old[from] ?? 0);
      this.#table[to] = old[from] ?? 0;
      this.#table[to + 1] = old[from + 1] ?? 0;
    }
  }
}
