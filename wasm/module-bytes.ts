// The module's bytes, from inside the script. The command line has a file for them: see cli/module-bytes.ts.
import { decompress } from 'fzstd';
import { MODULE } from './generated/module.ts';

export function moduleBytes(): Uint8Array<ArrayBuffer> {
  const text = atob(MODULE);
  const bytes = new Uint8Array(text.length);
  // Uint8Array.from would take some 30 ms of every start.
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return decompress(bytes) as Uint8Array<ArrayBuffer>;
}
