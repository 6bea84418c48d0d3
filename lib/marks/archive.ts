// The files that a class handed in: loose, or in the zip that a course platform makes of them.
import { unzipSync } from 'fflate';
import { MAX_SAVED_LENGTH, TOO_LONG } from '../exercise/index.ts';
import { decodeText, fail, number } from '../text/index.ts';

export const MAX_FILES = 5000;
export const MAX_ZIP_BYTES = 256 * 2 ** 20;
export const ZIP_TOO_LARGE = 'a zip is limited to 256 MiB';
/** No character takes more than four bytes. */
const MAX_FILE_BYTES = 4 * MAX_SAVED_LENGTH;

export interface ClassFile {
  /** Inside a zip, that file's name and then the path. */
  readonly file: string;
  readonly text?: string;
  /** Why it has no text. */
  readonly problem?: string;
}

const isZip = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 9) < 6;
/** Folders, and what an operating system adds. */
const isClutter = (path: string): boolean =>
  /[/\\]$|(^|[/\\])(__MACOSX[/\\]|\.|Thumbs\.db$|desktop\.ini$)/i.test(
    path.replace(/^\.[/\\]/, ''),
  );

function readOne(file: string, bytes: Uint8Array | undefined): ClassFile {
  if (!bytes || bytes.length > MAX_FILE_BYTES) return { file, problem: TOO_LONG };
  return isZip(bytes)
    ? { file, problem: 'this is a zip or a document, and not a file of answers' }
    : { file, text: decodeText(bytes) };
}

export function refuseMany(files: number): void {
  if (files > MAX_FILES)
    fail(undefined, `at most ${number(MAX_FILES)} files can be marked at once`);
}

/** What is too large to be answers is listed, but never unpacked. */
export function filesIn(name: string, bytes: Uint8Array): ClassFile[] {
  if (!isZip(bytes) || /\.(docx|odt|xlsx|pages)$/i.test(name)) return [readOne(name, bytes)];
  const paths: string[] = [];
  let unpacked: Record<string, Uint8Array>;
  try {
    unpacked = unzipSync(bytes, {
      filter: ({ name: path, size, originalSize }) =>
        !isClutter(path) &&
        paths.push(path) <= MAX_FILES &&
        Math.max(size, originalSize) <= MAX_FILE_BYTES,
    });
  } catch {
    return fail(undefined, 'this zip is cut off or damaged, or needs a password');
  }
  refuseMany(paths.length);
  return [...new Set(paths)].map((path) =>
    readOne(`${name}/${path}`, Object.hasOwn(unpacked, path) ? unpacked[path] : undefined),
  );
}
