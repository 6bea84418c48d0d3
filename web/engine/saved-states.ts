// Chooses when a measured run saves its state.
import type { Meter, SavedState } from '../../lib/benchmark/index.ts';

/** The most that a jump should have to replay. */
const SPACING_MS = 120;
/** A run should not spend much of its time copying. About a tenth, at this rate. */
const BYTES_PER_MS = 100_000;

export class SavedStates {
  readonly saved: SavedState[] = [];
  #room: number;
  #since = performance.now();

  constructor(budget: number) {
    this.#room = budget;
  }

  offer(meter: Meter): void {
    const bytes = meter.stateBytes;
    const waited = performance.now() - this.#since;
    if (bytes > this.#room || waited < Math.max(SPACING_MS, bytes / BYTES_PER_MS)) return;
    this.saved.push(meter.save());
    this.#room -= bytes;
    this.#since = performance.now();
  }
}
