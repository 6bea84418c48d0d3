// A session in a worker, or in the page itself where workers are blocked.
import { proxy, type Remote, wrap } from 'comlink';
import { InputError } from '../../lib/text/index.ts';
import type { Loaded, Measured, Session } from './session.ts';
import { Watchdog } from './watchdog.ts';

export interface Connection {
  load(...request: Parameters<Session['load']>): Promise<Loaded>;
  measure(...request: Parameters<Session['measure']>): Promise<Measured>;
  snapshots(...request: Parameters<Session['snapshots']>): ReturnType<Session['snapshots']>;
  judge(...request: Parameters<Session['judge']>): ReturnType<Session['judge']>;
  cancel(): void;
  close(): void;
}

/** A blocked worker may throw, report an error later, or just never answer. */
const PATIENCE_MS = 8000;

function started(worker: Worker, session: Remote<Session>): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<void>((resolve, reject) => {
    const giveUp = (): void => {
      worker.terminate();
      reject();
    };
    timer = setTimeout(giveUp, PATIENCE_MS);
    worker.onerror = giveUp;
    void session.ping().then(resolve);
  }).finally(() => clearTimeout(timer));
}

export async function inWorker(start: () => Worker): Promise<Connection> {
  const worker = start();
  const session = wrap<Session>(worker);
  await started(worker, session);
  const watchdog = new Watchdog(() => session.ping());
  worker.onerror = (event) => {
    event.preventDefault();
    watchdog.giveUp();
  };
  return {
    load: (request, onProgress) => watchdog.guard<Loaded>(session.load(request, proxy(onProgress))),
    measure: (request, onProgress) =>
      watchdog.guard<Measured>(session.measure(request, proxy(onProgress))).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        return { kind: 'invalid', problems: error.problems };
      }),
    snapshots: (...request) => watchdog.guard(session.snapshots(...request)),
    judge: (...request) => watchdog.guard(session.judge(...request)),
    cancel: () => void session.cancel(),
    close() {
      watchdog.stop();
      worker.terminate();
    },
  };
}

export function inPage(session: Session): Connection {
  return {
    load: (...request) => session.load(...request),
    measure: (...request) => session.measure(...request),
    snapshots: async (...request) => session.snapshots(...request),
    judge: async (...request) => session.judge(...request),
    cancel: () => session.cancel(),
    close: () => session.cancel(),
  };
}
