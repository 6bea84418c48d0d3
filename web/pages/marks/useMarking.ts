// The marks of some files, worked out again whenever they or the homework change.
import { useEffect, useState } from 'react';
import { Catalogue, type Homework, type Sources } from '../../../lib/exercise/index.ts';
import { type ClassFile, type Marks, markFiles } from '../../../lib/marks/index.ts';
import type { Problem } from '../../../lib/text/index.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { pauser } from '../../ui/pause.ts';
import { fetchLesson } from '../course/useLesson.ts';

export interface Assigned {
  readonly homework: Homework;
  readonly sources: Sources;
}

/** While it works, the share that is done. */
type Marking = Marks | { readonly problems: readonly Problem[] } | number;

/** Nothing if there is nothing to mark. */
export function useMarking(
  files: readonly ClassFile[],
  assigned: Assigned | undefined,
): Marking | undefined {
  const [state, setState] = useState<{ files: unknown; assigned: unknown; marking: Marking }>();
  useEffect(() => {
    if (!assigned || files.length === 0) return;
    let wanted = true;
    const tell = (marking: Marking): void =>
      void (wanted && setState({ files, assigned, marking }));
    const catalogue = new Catalogue(assigned.sources, fetchLesson);
    markFiles(
      files,
      assigned.homework,
      catalogue,
      pauser(tell, () => wanted),
    ).then(tell, (error) => tell({ problems: problemsIn(error) }));
    return () => {
      wanted = false;
    };
  }, [files, assigned]);
  if (!assigned || files.length === 0) return undefined;
  return state?.files === files && state.assigned === assigned ? state.marking : 0;
}
