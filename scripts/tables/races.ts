// How many orders of a race puzzle do its harm.
import { tryEveryOrder } from '../../lib/check/races.ts';
import { parseLesson } from '../../lib/lesson/index.ts';
import { readText } from '../lib/files.ts';
import { ScriptError } from '../lib/run.ts';
import type { Writer } from './markdown.ts';

/** Its markers give the lesson, and whether the safeguard is `on` or `off`. */
export const writeRace: Writer = async ([lesson, safeguard]) => {
  const { challenge } = parseLesson(readText(`lessons/${lesson}.md`));
  if (!challenge) throw new ScriptError(`${lesson} has no challenge`);
  const { harmful, tried } = await tryEveryOrder(challenge, safeguard === 'on');
  return `${harmful.length} of ${tried}`;
};
