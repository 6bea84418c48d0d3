// The lessons that come with mmscope, as the build reads them.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { episodesOf, parseLesson } from '../../lib/lesson/index.ts';
import { filesUnder } from '../../scripts/lib/files.ts';

export const LESSONS = Object.fromEntries(
  filesUnder('lessons', '.md').map((path) => {
    const id = basename(path, '.md');
    return [id, { ...parseLesson(readFileSync(path, 'utf8')), id }];
  }),
);

export const EPISODES = Object.values(LESSONS).flatMap((lesson) =>
  episodesOf(lesson).map((episode) => ({ id: episode.id, lesson, episode })),
);
