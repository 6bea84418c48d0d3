// A file that is dropped anywhere on the app opens there, in place of in the browser.
import { useEffect, useState } from 'react';
import type { Problem } from '../../../lib/text/index.ts';
import { refuseUnfetched } from '../../engine/failure.ts';
import { problemsIn } from '../../ui/Boundary.tsx';

/** Returns what was wrong with the last drop on this visit to a page. */
export function useDrop(visit: number): readonly Problem[] {
  const [failure, setFailure] = useState<{ visit: number; problems: readonly Problem[] }>();
  useEffect(() => {
    const allow = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    };
    const drop = (event: DragEvent): void => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0 || event.defaultPrevented) return;
      event.preventDefault();
      // The text decoders are large, and most visits drop nothing.
      import('./files.ts')
        .then(({ openFiles }) => openFiles(files), refuseUnfetched)
        .catch((error) => setFailure({ visit, problems: problemsIn(error) }));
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
