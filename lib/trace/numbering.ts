// Gives each page a small number, in order of first use, and keeps the references as those.

import type { References } from '../scenario/index.ts';
import { fail, number } from '../text/index.ts';

const MAX_REFERENCES = 100_000_000;
const MAX_PAGES = 8_000_000;
const CHUNK = 2 ** 20;
/** Numbering a batch apart from its parsing lets the processor wait for many cache misses at once. */
const BATCH = 2 ** 12;
const NEAR_PAGES = 2 ** 24;
/** A hash table of fewer pages stays in the processor's cache by itself. */
const CACHED_PAGES = 2 ** 14;

function homeOf(page: number, shift: number): number {
  const mixed = (page | 0) ^ Math.imul((page / 2 ** 32) | 0, 0x85ebca6b);
  return 2 * (Math.imul(mixed, 0x9e3779b1) >>> shift);
}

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
  readonly #homes = new Int32Array(BATCH);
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
    if (this.#hashed > CACHED_PAGES) this.#prefetch();
    const [batch, near, nearStart, chunk] = [this.#batch, this.#near, this.#nearStart, this.#chunk];
    for (let at = 0, to = this.#length, end = this.#waiting; at < end; at++, to++) {
      const page = batch[at] as number;
      const place = page - nearStart;
      if (place >= 0 && place < NEAR_PAGES) {
        near[place | 0] ||= this.#admit(page);
        chunk[to] = (near[place | 0] as number) - 1;
      } else chunk[to] = this.#lookUp(page) - 1;
    }
    this.#length += this.#waiting;
    this.#waiting = 0;
    if (this.#count > MAX_REFERENCES)
      fail(undefined, `a trace is limited to ${number(MAX_REFERENCES)} references`);
  }

  #nextChunk(): void {
    this.#full.push(this.#chunk);
    this.#chunk = new Uint32Array(CHUNK);
    this.#length = 0;
  }

  /** Reads where each search of the batch will start. Only in so short a loop do the waits overlap. */
  #prefetch(): void {
    const [batch, homes, table, shift] = [this.#batch, this.#homes, this.#table, this.#shift];
    for (let at = 0; at < BATCH; at++) homes[at] = homeOf(batch[at] as number, shift);
    for (let at = 0; at < BATCH; at++) homes[at] = table[(homes[at] as number) + 1] as number;
  }

  #placeOf(page: number): number {
    const table = this.#table;
    let at = homeOf(page, this.#shift);
    while (table[at + 1] !== 0 && table[at] !== page) at = (at + 2) & (table.length - 1);
    return at;
  }

  /** Returns its number + 1. */
  #admit(page: number): number {
    if (this.#pages.length === MAX_PAGES)
      fail(undefined, `a trace is limited to ${number(MAX_PAGES)} different pages`);
    return this.#pages.push(page);
  }

  #lookUp(page: number): number {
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
