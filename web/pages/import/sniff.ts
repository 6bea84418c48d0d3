// Tells a file to import by its start. This loads only once a file is dropped.
import { isImported, kindOf } from '../../../lib/import/index.ts';
import { decodeText } from '../../../lib/text/index.ts';

/** An OOM report may come late in a log. */
const HEAD_BYTES = 2 ** 22;

export async function looksImportable(file: File): Promise<boolean> {
  // What cannot be read here gets its message when it is read as text.
  const head = await file
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  const text = decodeText(new Uint8Array(head));
  // A scenario's comments may quote anything.
  return !isImported(text) && !/^spawn\s/im.test(text) && kindOf(text) !== undefined;
}
