// A session in a worker, or in the page itself where workers are blocked.
import { proxy, type Remote, wrap } from 'comlink';
import { InputError } from '../../lib/text/index.ts';
import { refuseUnfetched } from './failure.ts';
import type { Loaded, Measured, Session } from './session.ts';
import { Watchdog } from './watchdog.ts';
import CoreWorker from './worker.ts?worker';

export interface Connection {
  load(...request: Parameters<Session['load']>): Promise<Loaded>;
  measure(...request: Parameters<Session['measure']>): Promise<Measured>;
  pictures(...request: Parameters<Session['pictures']>): Promise<ReturnType<Session['pictures']>>;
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

async function inWorker(): Promise<Connection> {
  const worker = new CoreWorker();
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
    pictures: (...request) => watchdog.guard(session.pictures(...request)),
    cancel: () => void session.cancel(),
    close() {
      watchdog.stop();
      worker.terminate();
    },
  };
}

async function inPage(): Promise<Connection> {
  const session = new (await import('./session.ts').catch(refuseUnfetched)).Session();
  return {
    load: (...request) => session.load(...request),
    measure: (...request) => session.measure(...request),
    pictures: async (...request) => session.pictures(...request),
    cancel: () => session.cancel(),
    close: () => session.cancel(),
  };
}

function open(): Promise<Connection> {
  const connection = inWorker().catch(inPage);
  connection.catch(() => {}); // whoever comes to use it is told
  return connection;
}

let spare: Promise<Connection> | undefined;

/** A worker takes a tenth of a second to start, which can pass while the reader is still choosing. */
export function connectAhead(): void {
  spare ??= open();
}

export function connect(): Promise<Connection> {
  const connection = spare ?? open();
  spare = undefined;
  return connection;
}
