// Attributes in a link's fragment: written out, or packed as `s=2.DATA`, where DATA is their JSON,
// deflated and in base64url. The 2 is the format's version, and every released one must stay readable.
import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { fail, InputError, MAX_TEXT_LENGTH } from '../text/index.ts';
import { type Attributes, entriesOf } from './setup.ts';

const VERSION = 2;
/** No browser takes a longer address. */
const MAX_PACKED = 2 * 2 ** 20;
const DAMAGED = 'this link is cut off or damaged; ask for it again, and copy it whole';
/** Deflate can expand a thousandfold, so the size is checked after each small piece. */
const PIECE_BYTES = 1024;

export function packLink(attributes: Attributes): string {
  const bytes = deflateSync(strToU8(JSON.stringify(Object.fromEntries(entriesOf(attributes)))), {
    level: 9,
  });
  const base64 = btoa(strFromU8(bytes, true));
  return `s=${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

function inflate(bytes: Uint8Array): string {
  const decoder = new TextDecoder();
  let text = '';
  const inflater = new Inflate((piece) => {
    text += decoder.decode(piece, { stream: true });
    if (text.length > MAX_TEXT_LENGTH)
      fail(undefined, 'this link unpacks to more than the limit of 8 MiB');
  });
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    inflater.push(bytes.subarray(start, start + PIECE_BYTES), start + PIECE_BYTES >= bytes.length);
  }
  return text;
}

function unpack(packed: string): Attributes {
  if (Number(/^\d+(?=\.)/.exec(packed)) > VERSION)
    fail(undefined, 'this link was made by a newer version of mmscope');
  if (packed.length > MAX_PACKED) fail(undefined, 'this link is longer than the limit of 2 MiB');
  // Mail and chat programs often take a sentence's last mark for part of the link.
  const [, data = ''] = /^\d+\.([\w-]*)[.,;:!)\]>]*$/.exec(packed) ?? [];
  try {
    const bytes = strToU8(atob(data.replaceAll('-', '+').replaceAll('_', '/')), true);
    return Object.fromEntries(entriesOf(JSON.parse(inflate(bytes))));
  } catch (error) {
    if (error instanceof InputError) throw error;
    return fail(undefined, DAMAGED);
  }
}

/** Reads `name=value&…`. Attributes that are written out win over packed ones. upgrade.ts takes on those that are old. */
export function unpackLink(query: string): { attributes: Attributes; isOld: boolean } {
  const written = Object.fromEntries(new URLSearchParams(query));
  const attributes = {
    ...(written.s === undefined ? {} : unpack(written.s)),
    ...Object.fromEntries(entriesOf(written)),
  };
  return { attributes, isOld: Number.parseInt(written.s ?? '', 10) < VERSION };
}
