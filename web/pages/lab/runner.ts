// Runs a benchmark's jobs on workers, and remembers what they measured.

import type { Measurement, Measurements } from '../../../lib/benchmark/index.ts';
import { isSkipped, type Job } from '../../../lib/benchmark/index.ts';
import { formatSettings } from '../../../lib/link/index.ts';
import type { Problem } from '../../../lib/text/index.ts';
import type { Connection } from '../../engine/connection.ts';
import { connect } from '../../figure/connect.ts';
import { forgetMilestones, keepMilestones } from './checkpoints.ts';
import { Pool, type Reports, type Running } from './pool.ts';

export type LabStatus =
  | { readonly kind: 'running' }
  | { readonly kind: 'ready' | 'cancelled' }
  | { readonly kind: 'invalid'; readonly problems: readonly Problem[] }
  | { readonly kind: 'crashed'; readonly reason: string };

const MIB = 2 ** 20;
/** For the workers together. The rest of 2 GiB is for the page, and for what one gains while another ends. */
const BUDGET = 1400 * MIB;
const WORKER_BYTES = 32 * MIB;
/** A worker keeps the memory of its largest run, so one with more is not left idle. */
const IDLE_BELOW = 128 * MIB;
const REMEMBERED = 200;

/** A job always gives the same samples, so coming back to a page or a value costs nothing. */
const memory = new Map<string, Measurement>();

function remember({ key }: Job, measurement: Measurement): void {
  const known = memory.get(key);
  // A run that starts again has nothing new until it has caught up.
  const behind = measurement.samples.length < (known?.samples.length ?? 0) && !measurement.finished;
  if (known?.finished || behind) return;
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

const isNeeded = (job: Job): boolean => !memory.get(job.key)?.finished && !isSkipped(job, memory);

export const unfinished = (jobs: readonly Job[]): Job[] => jobs.filter(isNeeded);

/** A mistake may be in only one of many runs. */
function inRun({ overrides }: Job, problem: Problem): Problem {
  const values = formatSettings(overrides);
  return values ? { ...problem, message: `with ${values}: ${problem.message}` } : problem;
}

interface Hand {
  readonly connection: Connection;
  /** Of its largest run so far. */
  bytes: number;
}

export class Runner {
  readonly #text: string;
  readonly #onChange: (status: LabStatus) => void;
  readonly #pool: Pool<Job>;
  #idle: Hand[] = [];

  /** Starts at once. `onChange` is also called whenever there are new samples. */
  constructor(text: string, jobs: readonly Job[], onChange: (status: LabStatus) => void) {
    forgetOthers(jobs);
    forgetMilestones(jobs);
    this.#text = text;
    this.#onChange = onChange;
    this.#pool = new Pool(
      unfinished(jobs),
      {
        waitsFor: ({ unless }, others) => others.some(({ key }) => unless?.keys.includes(key)),
        start: (job, reports) => (isNeeded(job) ? this.#start(job, reports) : undefined),
        finished: () => this.stop({ kind: 'ready' }),
      },
      { cores: navigator.hardwareConcurrency, budget: BUDGET },
    );
    this.#pool.fill();
  }

  /** Ends the workers. Without a status, nobody is told. */
  stop(status?: LabStatus): void {
    this.#pool.stop();
    for (const { connection } of this.#idle.splice(0)) connection.close();
    if (status) this.#onChange(status);
  }

  #start(job: Job, reports: Reports): Running {
    const aborter = new AbortController();
    this.#run(job, reports, aborter.signal).catch((error) => {
      const reason = error instanceof Error ? error.message : String(error);
      if (!aborter.signal.aborted) this.stop({ kind: 'crashed', reason });
    });
    return aborter;
  }

  async #run(job: Job, reports: Reports, signal: AbortSignal): Promise<void> {
    const hand = this.#idle.pop() ?? { connection: await connect(), bytes: 0 };
    const { connection } = hand;
    if (signal.aborted) return connection.close();
    signal.onabort = () => connection.close();
    let ended = false;
    const note = (measurement: Measurement): void => {
      // Progress comes by a channel of its own, and may arrive after the end.
      if (ended || signal.aborted) return;
      remember(job, measurement);
      // A named sample is no point of a curve.
      if (measurement.finished || measurement.samples.some(({ name }) => !name))
        this.#onChange({ kind: 'running' });
      hand.bytes = Math.max(hand.bytes, measurement.bytes);
      reports.grown(WORKER_BYTES + hand.bytes);
    };
    const { overrides, checkpointBytes, automatic } = job;
    const request = { text: this.#text, overrides, checkpointBytes, automatic };
    const result = await connection.measure(request, note);
    if (signal.aborted) return;
    if (result.kind === 'invalid')
      return this.stop({ ...result, problems: result.problems.map((it) => inRun(job, it)) });
    if (result.kind !== 'ready') return this.stop(result);
    keepMilestones(job, result.savedStates);
    note(result.measurement);
    ended = true;
    if (signal.aborted) return;
    this.#idle.push(hand);
    // This starts the next job, if there is one, which takes the worker at once.
    reports.done();
    if (hand.bytes < IDLE_BELOW || !this.#idle.includes(hand)) return;
    this.#idle = this.#idle.filter((it) => it !== hand);
    connection.close();
  }
}
