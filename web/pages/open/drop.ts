// A file that is dropped anywhere on the app opens there, in place of in the browser.
import { useEffect, useState } from 'react';
import { looksLikeLesson } from '../../../lib/lesson/index.ts';
import { packLink } from '../../../lib/link/index.ts';
import { fail, type Problem } from '../../../lib/text/index.ts';
import { refuseUnfetched } from '../../engine/failure.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { openTrace } from '../traces/chosen.ts';
import { readFile, type Source } from './source.ts';

let latest: Source | undefined;

/** A link could claim any name, so a file's name is known only on the page that it was dropped on. */
export const originOf = (text: string): string =>
  latest?.text === text ? latest.origin : 'a file or a link';

async function isTrace(file: File): Promise<boolean> {
  if (/\.(md|scn)$/i.test(file.name)) return false;
  if (location.hash.startsWith('#/traces')) return true;
  return (await import('../traces/sniff.ts').catch(refuseUnfetched)).looksLikeTrace(file);
}

/** The text goes into the address, so that reloading and going back both keep it. */
export async function openFile(file: File): Promise<void> {
  if (await isTrace(file)) {
    openTrace({ name: file.name, blob: file });
    location.hash = '#/traces';
    return;
  }
  latest = await readFile(file);
  const { text } = latest;
  if (!text.trim()) fail(undefined, `could not open ${file.name}: it is empty`);
  if (text.includes('\0')) fail(undefined, `could not open ${file.name}: it is not text`);
  const lesson = looksLikeLesson(text) || /\.md$/i.test(file.name);
  location.hash = `#/${lesson ? 'open' : 'playground'}?${packLink({ scenario: text })}`;
}

/** Returns what was wrong with the last drop on this visit to a page. */
export function useDrop(visit: number): readonly Problem[] {
  const [failure, setFailure] = useState<{ visit: number; problems: readonly Problem[] }>();
  useEffect(() => {
    const allow = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    };
    const drop = (event: DragEvent): void => {
      const [file, another] = event.dataTransfer?.files ?? [];
      if (!file || event.defaultPrevented) return;
      event.preventDefault();
      if (another) setFailure({ visit, problems: [{ message: 'give one file at a time' }] });
      else openFile(file).catch((error) => setFailure({ visit, problems: problemsIn(error) }));
    };
    addEventListener('dragover', allow);
    addEventListener('drop', drop);
    return () => {
      removeEventListener('dragover', allow);
      removeEventListener('drop', drop);
    };
  }, [visit]);
  return failure?.visit === visit ? failure.problems : [];
}
