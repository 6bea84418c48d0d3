import { type JSX, type ReactNode, useState } from 'react';
import type { Problem } from '../../../lib/text/index.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { openFiles } from './files.ts';

/** Opens a file as a drop would. */
export function FileChooser({ children }: { children: ReactNode }): JSX.Element {
  const [problems, setProblems] = useState<readonly Problem[]>([]);
  return (
    <>
      {problems.length > 0 && <ProblemList problems={problems} />}
      <label>
        {children}
        <input
          type="file"
          multiple
          onChange={({ target }) => {
            openFiles([...(target.files ?? [])]).catch((error) => setProblems(problemsIn(error)));
            target.value = ''; // or choosing the same file again would be no change
          }}
        />
      </label>
    </>
  );
}
