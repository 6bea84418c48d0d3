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

/** A chart's first point often compares two runs. */
const SPARES = 2;
const spares: Promise<Connection>[] = [];

/** A worker takes a tenth of a second to start, which can pass while the reader is still choosing. */
export function connectAhead(): void {
  while (spares.length < SPARES) spares.push(open());
}

export const connect = (): Promise<Connection> => spares.shift() ?? open();
