// Marks a class away from the page, since that runs every question, and each student's lines.
import { expose } from 'comlink';
import type { FindLesson } from '../../../lib/exercise/index.ts';
import { Catalogue, type Homework, type Sources } from '../../../lib/exercise/index.ts';
import { type ClassFile, type Marks, markFiles } from '../../../lib/marks/index.ts';
import type { Problem } from '../../../lib/text/index.ts';
import { explain } from '../../engine/failure.ts';

export type Marking = Marks | { readonly problems: readonly Problem[] };

export type Mark = (
  files: readonly ClassFile[],
  homework: Homework,
  sources: Sources,
  findLesson: FindLesson,
  onProgress: (share: number) => void,
) => Promise<Marking>;

const mark: Mark = async (files, homework, sources, findLesson, onProgress) => {
  try {
    return await markFiles(
      files,
      homework,
      new Catalogue(sources, (id) => findLesson(id)),
      onProgress,
    );
  } catch (error) {
    return { problems: explain(error) ?? [{ message: `mmscope has hit a bug (${error})` }] };
  }
};

expose(mark);
