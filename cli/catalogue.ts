// An instructor's own questions and lessons, from the files that --questions names.
import { findLesson } from '../lib/course/index.ts';
import { Catalogue } from '../lib/exercise/index.ts';
import { withFile } from './input.ts';

export async function catalogueOf(paths: readonly string[] = []): Promise<Catalogue> {
  const sources: Record<string, string> = {};
  for (const path of paths) sources[path] = await withFile(path, async (text) => text);
  return new Catalogue(sources, findLesson);
}

/** Given files and no kinds, the homework is what those files hold. */
export const kindsIn = (catalogue: Catalogue, typed: string | undefined): string | undefined =>
  typed ?? (catalogue.own.map(([kind]) => kind).join() || undefined);
