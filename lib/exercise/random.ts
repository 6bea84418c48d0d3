// The choices behind a question. Homework that was set must never change, so neither may this:
// that is why it is written out here (FNV-1a, then a Weyl sequence through MurmurHash3's finaliser).

export class Random {
  #state = 0x811c9dc5;

  constructor(seed: string) {
    for (const byte of new TextEncoder().encode(seed))
      this.#state = Math.imul(this.#state ^ byte, 0x01000193);
  }

  /** From `low` to `high`, both included. */
  between(low: number, high: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return low + (((bits ^ (bits >>> 16)) >>> 0) % (high - low + 1));
  }

  oneIn(chances: number): boolean {
    return this.between(1, chances) === 1;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}

/** 0 to `length` − 1. */
export const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);
