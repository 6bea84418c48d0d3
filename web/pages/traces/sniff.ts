// Tells a trace by its first bytes. The readers are large, so this loads only once a file is dropped.
import { startsAsTrace } from '../../../lib/trace/index.ts';

export async function looksLikeTrace(file: File): Promise<boolean> {
  // What cannot be read here gets its message when it is read as text.
  const head = await file
    .slice(0, 4096)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  return startsAsTrace(new Uint8Array(head));
}
