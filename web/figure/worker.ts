import { expose } from 'comlink';
import { Core } from '../../wasm/index.ts';
import { newSession } from './take-snapshot.ts';

expose(newSession());
// A worker may be started well before it is needed. Whoever comes to boot is told of a failure.
Core.prepare().catch(() => {});
