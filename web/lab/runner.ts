// Runs a benchmark's jobs on a few workers, and remembers what they measured.
import type { Measurement } from '../../wasm/src/benchmark/measurement.ts';
import { isSkipped, type Job } from '../../wasm/src/benchmark/plan.ts';
import type { Measurements } from '../../wasm/src/benchmark/results.ts';
import type { Problem } from '../../wasm/src/problem.ts';
import { type Connection, connect } from '../engine/connection.ts';

export type LabStatus =
  | { readonly kind: 'running' }
  | { readonly kind: 'ready' | 'cancelled' }
  | { readonly kind: 'invalid'; readonly problems: readonly Problem[] }
  | { readonly kind: 'crashed'; readonly reason: string };

/** Two designs' curves then grow side by side, and two large machines still fit in a tab. */
const MAX_WORKERS = 2;
const REMEMBERED = 200;

/** A job always gives the same samples, so coming back to a page or a value costs nothing. */
const memory = new Map<string, Measurement>();

function remember({ key }: Job, measurement: Measurement): void {
  const known = memory.get(key);
  // Progress comes by a channel of its own, and may arrive after the end.
  if (known?.finished || measurement.samples.length < (known?.samples.length ?? 0)) return;
  memory.set(key, measurement);
}

/** Makes room, oldest first, and never at the cost of the jobs at hand. */
function forgetOthers(jobs: readonly Job[]): void {
  for (const key of memory.keys()) {
    if (memory.size > REMEMBERED && !jobs.some((job) => job.key === key)) memory.delete(key);
  }
}

export function measurementsOf(jobs: readonly Job[]): Measurements {
  return new Map([...memory].filter(([key]) => jobs.some((job) => job.key === key)));
}

export const unfinished = (jobs: readonly Job[]): Job[] =>
  jobs.filter((job) => !memory.get(job.key)?.finished && !isSkipped(job, memory));

export class Runner {
  readonly #text: string;
  readonly #queue: Job[];
  readonly #onChange: (status: LabStatus) => void;
  readonly #connections: Promise<Connection>[];
  #stopped = false;

  /** Starts at once. `onChange` is also called whenever there are new samples. */
  constructor(text: string, jobs: readonly Job[], onChange: (status: LabStatus) => void) {
    forgetOthers(jobs);
    this.#text = text;
    this.#queue = unfinished(jobs);
    this.#onChange = onChange;
    const workers = Math.min(MAX_WORKERS, navigator.hardwareConcurrency, this.#queue.length);
    this.#connections = Array.from({ length: workers }, connect);
    Promise.all(this.#connections.map(async (it) => this.#work(await it))).then(
      () => this.stop({ kind: 'ready' }),
      (error) =>
        this.stop({
          kind: 'crashed',
          reason: error instanceof Error ? error.message : String(error),
        }),
    );
  }

  /** Ends the workers. Without a status, nobody is told. */
  stop(status?: LabStatus): void {
    if (this.#stopped) return;
    this.#stopped = true;
    for (const connection of this.#connections) {
      connection.then(
        (it) => it.close(),
        () => {},
      );
    }
    if (status) this.#onChange(status);
  }

  async #work(connection: Connection): Promise<void> {
    for (let job = this.#queue.shift(); job && !this.#stopped; job = this.#queue.shift()) {
      if (!isSkipped(job, memory)) await this.#run(connection, job);
    }
  }

  async #run(connection: Connection, job: Job): Promise<void> {
    const note = (measurement: Measurement): void => {
      remember(job, measurement);
      if (!this.#stopped) this.#onChange({ kind: 'running' });
    };
    const result = await connection.measure({ text: this.#text, overrides: job.overrides }, note);
    if (result.kind === 'ready') note(result.measurement);
    else this.stop(result);
  }
}
