// Decides how many runs go on at once: one for each core, so long as they fit in memory together.

export interface Running {
  /** Ends the run, and frees its memory. It tells nothing after this. */
  abort(): void;
}

export interface Reports {
  grown(bytes: number): void;
  done(): void;
}

export interface Work<Job> {
  /** Whether it must wait for any of these. */
  waitsFor(job: Job, others: readonly Job[]): boolean;
  /** Reports come later, never from inside this call. Nothing means that the job is needless. */
  start(job: Job, reports: Reports): Running | undefined;
  finished(): void;
}

interface Slot<Job> {
  readonly job: Job;
  bytes: number;
  running?: Running | undefined;
}

/** A run's size is known only as it grows, so the pool starts boldly and backs off. */
export class Pool<Job> {
  readonly #work: Work<Job>;
  readonly #cores: number;
  readonly #budget: number;
  #queue: Job[];
  #slots: Slot<Job>[] = [];
  #largest = 0;

  constructor(jobs: readonly Job[], work: Work<Job>, limits: { cores: number; budget: number }) {
    this.#queue = [...jobs];
    this.#work = work;
    this.#cores = limits.cores;
    this.#budget = limits.budget;
  }

  fill(): void {
    for (let job = this.#next(); job !== undefined; job = this.#next()) this.#start(job);
    if (this.#slots.length === 0) this.#work.finished();
  }

  stop(): void {
    this.#queue = [];
    for (const { running } of this.#slots.splice(0)) running?.abort();
  }

  /** Any run may grow as large as the largest so far. */
  #next(): Job | undefined {
    const busy = this.#slots.length;
    if (busy > 0 && (busy >= this.#cores || (busy + 1) * this.#largest > this.#budget))
      return undefined;
    const unfinished = [...this.#slots.map(({ job }) => job), ...this.#queue];
    const index = this.#queue.findIndex((job) => !this.#work.waitsFor(job, unfinished));
    return index < 0 ? undefined : this.#queue.splice(index, 1)[0];
  }

  #start(job: Job): void {
    const slot: Slot<Job> = { job, bytes: 0 };
    slot.running = this.#work.start(job, {
      grown: (bytes) => {
        slot.bytes = bytes;
        this.#largest = Math.max(this.#largest, bytes);
        this.#backOff();
      },
      done: () => {
        this.#slots = this.#slots.filter((it) => it !== slot);
        this.fill();
      },
    });
    if (slot.running) this.#slots.push(slot);
  }

  /** The latest to start has least to lose. One run always goes on, whatever its size. */
  #backOff(): void {
    const total = (): number => this.#slots.reduce((sum, { bytes }) => sum + bytes, 0);
    while (this.#slots.length > 1 && total() > this.#budget) {
      const { job, running } = this.#slots.pop() as Slot<Job>;
      running?.abort();
      this.#queue.unshift(job);
    }
  }
}
