import { expose } from 'comlink';
import { newSession } from './take-snapshot.ts';

expose(newSession());
