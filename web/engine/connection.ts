// A session in a worker, or in the page itself where workers are blocked.
import { proxy, wrap } from 'comlink';
import type { Loaded, Measured, Session } from './session.ts';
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

async function inWorker(): Promise<Connection> {
  const worker = new CoreWorker();
  const session = wrap<Session>(worker);
  const connection: Connection = {
    load: (request, onProgress) => session.load(request, proxy(onProgress)),
    measure: (request, onProgress) => session.measure(request, proxy(onProgress)),
    pictures: (...request) => session.pictures(...request),
    cancel: () => void session.cancel(),
    close: () => worker.terminate(),
  };
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<Connection>((resolve, reject) => {
    const giveUp = (): void => {
      worker.terminate();
      reject();
    };
    timer = setTimeout(giveUp, PATIENCE_MS);
    worker.onerror = giveUp;
    void session.cancel().then(() => resolve(connection));
  }).finally(() => clearTimeout(timer));
}

async function inPage(): Promise<Connection> {
  const session = new (await import('./session.ts')).Session();
  return {
    load: (...request) => session.load(...request),
    measure: (...request) => session.measure(...request),
    pictures: async (...request) => session.pictures(...request),
    cancel: () => session.cancel(),
    close: () => session.cancel(),
  };
}

const open = (): Promise<Connection> => inWorker().catch(inPage);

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
