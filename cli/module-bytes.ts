// Takes the place of wasm/module-bytes.ts in the command line's build, which then starts sooner.
import { readFileSync } from 'node:fs';

export const moduleBytes = (): Uint8Array<ArrayBuffer> =>
  readFileSync(new URL('core.wasm', import.meta.url));
