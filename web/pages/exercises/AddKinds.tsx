// Adds a lesson's challenge, or the instructor's own files, to the homework that is being set.
import { type JSX, useState } from 'react';
import { COURSE } from '../../../lib/course/index.ts';
import { Catalogue, type KindId, type Sources } from '../../../lib/exercise/index.ts';
import type { Problem } from '../../../lib/text/index.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { readFile } from '../open/source.ts';

/** The variants that are tried before a file is taken. */
const REHEARSALS = 30;

interface Props {
  onChallenge(kind: KindId): void;
  onFiles(sources: Sources, kinds: readonly KindId[]): void;
}

export function AddKinds({ onChallenge, onFiles }: Props): JSX.Element {
  const [problems, setProblems] = useState<readonly Problem[]>([]);
  async function add(files: readonly File[]): Promise<void> {
    try {
      const sources = Object.fromEntries(
        await Promise.all(files.map(async (it) => [it.name, (await readFile(it)).text])),
      );
      const catalogue = new Catalogue(sources);
      await catalogue.rehearse(REHEARSALS);
      onFiles(
        sources,
        catalogue.own.map(([kind]) => kind),
      );
      setProblems([]);
    } catch (error) {
      setProblems(problemsIn(error));
    }
  }
  return (
    <>
      <div className="homework-fields">
        <select
          aria-label="Add a lesson's challenge"
          value=""
          onChange={({ target }) => onChallenge(`challenge:${target.value}`)}
        >
          <option value="" disabled>
            Add a lesson's challenge…
          </option>
          {COURSE.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
        <label className="button file-button">
          Add your own questions…
          <input
            type="file"
            multiple
            className="spoken"
            onChange={({ target }) => {
              void add([...(target.files ?? [])]);
              target.value = ''; // or choosing the same file again would be no change
            }}
          />
        </label>
      </div>
      {problems.length > 0 && <ProblemList problems={problems} />}
    </>
  );
}
