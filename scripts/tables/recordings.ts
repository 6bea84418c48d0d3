// How many recordings of Linux there are. tests/library/recordings.test.ts requires each to agree.
import { readdirSync } from 'node:fs';
import { filesUnder, readText } from '../lib/files.ts';
import { table, type Writer } from './markdown.ts';

const FOLDER = 'tests/recordings';

export const writeRecordings: Writer = () =>
  table(
    ['Architecture', 'Recordings', 'With RSS, PSS and USS', 'With huge pages'],
    readdirSync(FOLDER)
      .sort()
      .map((arch) => {
        const texts = (suffix: string): string[] =>
          filesUnder(`${FOLDER}/${arch}`, suffix).map(readText);
        const recordings = texts('.json');
        const sized = recordings.filter((text) => text.includes('"pss"'));
        const huge = texts('.scn').filter((text) => /^set thp /m.test(text));
        return [arch, ...[recordings, sized, huge].map(({ length }) => String(length))];
      }),
  );
