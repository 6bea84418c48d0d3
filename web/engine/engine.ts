// The page's side of the worker. If the core traps or the worker dies, the worker is replaced.

import type { Judgement } from '../../lib/check/index.ts';
import type { Labelled } from '../../lib/scenario/index.ts';
import type { Problem } from '../../lib/text/index.ts';
import type { Outline } from '../../lib/timeline/index.ts';
import type { Connection } from './connection.ts';
import { explain } from './failure.ts';
import type { LoadRequest } from './session.ts';
import type { Snapshot, SnapshotRequest } from './snapshot.ts';

/** A scenario that has been traced, whose steps can be looked at. */
export interface Run extends Labelled {
  readonly text: string;
  readonly outline: Outline;
  /** The run that is shown beside this one. They share one outline. */
  readonly twin?: Run;
  /** Steps in rising order. Nothing comes back once the run has been replaced. */
  snapshots(steps: readonly number[], request: SnapshotRequest): Promise<Snapshot[]>;
  judge(queries: readonly string[], starts: readonly number[]): Promise<Judgement[]>;
}

export type EngineStatus =
  /** On the way to a moment, `steps` are the operations so far. */
  | { readonly kind: 'running'; readonly steps: number }
  | { readonly kind: 'ready' | 'cancelled' }
  | { readonly kind: 'invalid'; readonly problems: readonly Problem[] }
  | { readonly kind: 'crashed'; readonly reason: string };

export interface EngineState {
  readonly status: EngineStatus;
  /** The last run that loaded, which may be of an older text. */
  readonly run?: Run | undefined;
}

export const STARTING: EngineState = { status: { kind: 'running', steps: 0 } };

export class Engine {
  readonly #onChange: (state: EngineState) => void;
  #state = STARTING;
  readonly #connect: () => Promise<Connection>;
  #connection: Promise<Connection>;
  #loads = 0;

  constructor(connect: () => Promise<Connection>, onChange: (state: EngineState) => void) {
    this.#connect = connect;
    this.#connection = connect();
    this.#onChange = onChange;
  }

  async load(request: LoadRequest): Promise<void> {
    const { text } = request;
    const load = ++this.#loads;
    const progress = (steps: number): void => {
      if (load === this.#loads) this.#update({ status: { kind: 'running', steps } });
    };
    progress(0);
    const connection = this.#connection;
    const loaded = await this.#ask((session) => session.load(request, progress));
    if (loaded?.kind === 'ready') {
      const { id, settings, labels, outline } = loaded;
      // A new worker may have given this run's id to another.
      const ask = async <T>(question: (session: Connection) => Promise<T[]>): Promise<T[]> =>
        (connection === this.#connection && (await this.#ask(question))) || [];
      this.#update({
        run: {
          text,
          settings,
          labels,
          outline,
          snapshots: (steps, wanted) => ask((it) => it.snapshots(id, steps, wanted)),
          judge: (queries, starts) => ask((it) => it.judge(id, queries, starts)),
        },
      });
    }
    if (!loaded || load !== this.#loads) return;
    this.#loads++; // progress comes by another channel, and may arrive late
    this.#update({ status: loaded.kind === 'ready' ? { kind: 'ready' } : loaded });
  }

  cancel(): void {
    void this.#ask(async (session) => session.cancel());
  }

  dispose(): void {
    this.#loads++;
    this.#connection.then(
      (session) => session.close(),
      () => {},
    );
  }

  #update(change: Partial<EngineState>): void {
    this.#state = { ...this.#state, ...change };
    this.#onChange(this.#state);
  }

  async #ask<T>(question: (session: Connection) => Promise<T>): Promise<T | undefined> {
    const connection = this.#connection;
    try {
      return await question(await connection);
    } catch (error) {
      // All the questions that were waiting fail together.
      if (connection === this.#connection) this.#replaceWorker(error);
      return undefined;
    }
  }

  #replaceWorker(error: unknown): void {
    this.dispose();
    this.#connection = this.#connect();
    const problems = explain(error);
    const reason = error instanceof Error ? error.message : String(error);
    this.#update({
      status: problems ? { kind: 'invalid', problems } : { kind: 'crashed', reason },
    });
  }
}
