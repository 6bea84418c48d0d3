// Sorts what an instructor drops into the roster and the class's files.
import {
  type ClassFile,
  filesIn,
  MAX_ZIP_BYTES,
  refuseMany,
  ZIP_TOO_LARGE,
} from '../../../lib/marks/index.ts';
import { fail, InputError } from '../../../lib/text/index.ts';
import { readFile } from '../open/source.ts';

export interface RosterFile {
  readonly name: string;
  readonly text: string;
}

export const isRoster = ({ name }: File): boolean => /\.(csv|tsv)$/i.test(name);

export async function readRoster(file: File): Promise<RosterFile> {
  if (/\.(xlsx?|ods)$/i.test(file.name))
    fail(undefined, `${file.name} is a spreadsheet; save it as CSV`);
  return { name: file.name, text: (await readFile(file)).text };
}

async function readOne(file: File): Promise<ClassFile[]> {
  try {
    if (file.size > MAX_ZIP_BYTES) fail(undefined, ZIP_TOO_LARGE);
    return filesIn(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    return [
      {
        file: file.name,
        problem:
          error instanceof InputError
            ? error.message
            : 'it is a folder, or has gone; drop the files in it, or a zip',
      },
    ];
  }
}

/** A file that is dropped again is not counted twice, and another of the same name does not replace it. */
export async function withFiles(
  earlier: readonly ClassFile[],
  dropped: readonly File[],
): Promise<ClassFile[]> {
  refuseMany(dropped.length);
  const all = new Map(earlier.map((it) => [it.file, it]));
  for (const file of dropped) {
    for (const next of await readOne(file)) {
      let name = next.file;
      for (let copy = 2; all.has(name) && all.get(name)?.text !== next.text; copy++)
        name = `${next.file} (${copy})`;
      all.set(name, { ...next, file: name });
    }
    refuseMany(all.size);
  }
  return [...all.values()];
}
