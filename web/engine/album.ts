// The pictures of one run through one lens, fetched a window at a time so that stepping never waits.
import type { Run } from './engine.ts';
import type { Lens, Picture } from './picture.ts';

const BEHIND = 6;
const AHEAD = 14;
/** Fetch more once a picture this close is missing. */
const MARGIN = 3;
const CAPACITY = 400;

export class Album {
  readonly #run: Run;
  readonly #lens: Lens;
  readonly #pictures = new Map<number, Picture>();
  #wanted: (() => Promise<void>) | undefined;
  #busy = false;

  constructor(run: Run, lens: Lens) {
    this.#run = run;
    this.#lens = lens;
  }

  get(step: number): Picture | undefined {
    return this.#pictures.get(step);
  }

  /** One request is in flight at a time, and only the newest waits, so scrubbing builds no queue. */
  async fetchAround(stops: Uint32Array, index: number, onArrival: () => void): Promise<void> {
    const missing = (behind: number, ahead: number): number[] =>
      [...stops.subarray(Math.max(0, index - behind), index + ahead + 1)].filter(
        (step) => !this.#pictures.has(step),
      );
    this.#wanted = async () => {
      if (missing(MARGIN, MARGIN).length === 0) return;
      if (this.#pictures.size > CAPACITY) this.#pictures.clear();
      const steps = missing(BEHIND, AHEAD);
      const pictures = await this.#run.pictures(steps, this.#lens);
      for (const [place, picture] of pictures.entries())
        this.#pictures.set(steps[place] ?? 0, picture);
      onArrival();
    };
    if (this.#busy) return;
    this.#busy = true;
    for (let fetch: (() => Promise<void>) | undefined = this.#wanted; fetch; fetch = this.#wanted) {
      this.#wanted = undefined;
      await fetch();
    }
    this.#busy = false;
  }
}
