// Fails the questions that are waiting for a worker that has died.
import { InputError } from '../../lib/text/index.ts';

/** A worker that the browser has ended raises no event, so it is known only by its silence. */
const MAX_SILENT_SECONDS = 30;
const LOST =
  'the simulator has stopped answering, perhaps for lack of memory. Close other tabs or make the scenario smaller, and try again';

export class Watchdog {
  readonly #ping: () => Promise<void>;
  readonly #waiting = new Set<(error: Error) => void>();
  readonly #timer = setInterval(() => this.#tick(), 1000);
  /** Ticks are counted, since the clock runs on while a laptop sleeps. */
  #silence = 0;

  constructor(ping: () => Promise<void>) {
    this.#ping = ping;
  }

  guard<T>(answer: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      void answer.then(resolve, reject).finally(() => this.#waiting.delete(reject));
    });
  }

  giveUp(): void {
    for (const reject of this.#waiting) reject(new InputError([{ message: LOST }]));
    this.#waiting.clear();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #tick(): void {
    if (this.#waiting.size === 0) return;
    if (++this.#silence > MAX_SILENT_SECONDS) this.giveUp();
    void this.#ping().then(() => {
      this.#silence = 0;
    });
  }
}
