// Starts the worker that runs scenarios.
import { type Connection, inPage, inWorker } from '../engine/connection.ts';
import { refuseUnfetched } from '../engine/failure.ts';
import CoreWorker from './worker.ts?worker';

function open(): Promise<Connection> {
  const connection = inWorker(() => new CoreWorker()).catch(async () => {
    const { newSession } = await import('./take-snapshot.ts').catch(refuseUnfetched);
    return inPage(newSession());
  });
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
