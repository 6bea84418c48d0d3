// #/marks: from a class's files and its roster to a gradebook. Nothing leaves the browser, and nothing is stored.
import { type JSX, type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { Catalogue, parseHomework, readSources, slotsOf } from '../../../lib/exercise/index.ts';
import { type ClassFile, parseRoster, type Rulings } from '../../../lib/marks/index.ts';
import { count, fail, formatProblem, type Problem } from '../../../lib/text/index.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { ProblemList } from '../../ui/Problems.tsx';
import { siteUrl } from '../../ui/snippets.ts';
import { linkedIn } from '../exercises/links.ts';
import { attempt } from './attempt.ts';
import { isRoster, type RosterFile, readRoster, withFiles } from './dropped.ts';
import { Results } from './Results.tsx';
import { type Assigned, useMarking } from './useMarking.ts';
import '../../styles/marks.css';

function assignedBy(link: string): Assigned | undefined {
  if (!link.trim()) return undefined;
  const linked = linkedIn(link.trim().replace(/^[^#]*#(\/[^?]*\?)?/, ''));
  if (!linked.seed)
    fail(undefined, 'this link has no seed; paste the one that you gave the students');
  const sources = readSources(linked.questions);
  const own = new Catalogue(sources).own.map(([kind]) => kind).join();
  return { homework: parseHomework({ ...linked, kinds: linked.kinds || own }), sources };
}

function Step({
  title,
  done,
  children,
}: {
  title: string;
  done: boolean;
  children: ReactNode;
}): JSX.Element {
  return (
    <li className={done ? 'done' : undefined}>
      <h2>
        {title} {done && <Icon name="tick" />}
      </h2>
      {children}
    </li>
  );
}

function Chooser({
  children,
  onFiles,
  multiple = false,
}: {
  children: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}): JSX.Element {
  return (
    <label className="button file-button">
      {children}
      <input
        type="file"
        className="spoken"
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = ''; // or choosing the same file again would be no change
        }}
      />
    </label>
  );
}

/** It hears a drop before the app does, which would open the file as a scenario. */
function useDropped(onFiles: (files: File[]) => void): void {
  const hear = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });
  useEffect(() => {
    addEventListener('drop', hear, true);
    return () => removeEventListener('drop', hear, true);
  }, []);
}

export default function MarksPage({ query }: { query: string }): JSX.Element {
  const [link, setLink] = useState(query && siteUrl(`#/exercises?${query}`));
  const [files, setFiles] = useState<readonly ClassFile[]>([]);
  const [list, setList] = useState<RosterFile>();
  const [idColumn, setIdColumn] = useState('');
  const [rulings, setRulings] = useState<Rulings>({});
  const [failure, setFailure] = useState<readonly Problem[]>();
  const assigned = useMemo(() => attempt(() => assignedBy(link)), [link]);
  const roster = useMemo(
    () => attempt(() => list && parseRoster(list.text, idColumn)),
    [list, idColumn],
  );
  const marking = useMarking(files, assigned.value);
  const { homework } = assigned.value ?? {};

  async function take(lists: readonly File[], others: readonly File[]): Promise<void> {
    try {
      if (lists.length > 1) fail(undefined, 'give one roster at a time');
      if (others.length > 0) setFiles(await withFiles(files, others));
      if (lists[0]) {
        setList(await readRoster(lists[0]));
        setRulings({});
      }
      setFailure(undefined);
    } catch (error) {
      setFailure(problemsIn(error));
    }
  }
  const takeAny = (all: readonly File[]): void =>
    void take(
      all.filter(isRoster),
      all.filter((it) => !isRoster(it)),
    );
  useDropped(takeAny);

  return (
    <div className="front list marks">
      <h1>Mark homework</h1>
      <p>
        Drop the class's files and its roster anywhere on this page. Every answer is worked out
        afresh. Nothing is uploaded or stored.
      </p>
      <ol className="marks-steps">
        <Step title="1. The homework" done={homework !== undefined}>
          <label>
            The link that you gave the students
            <input
              type="text"
              spellCheck={false}
              value={link}
              onChange={({ target }) => setLink(target.value)}
            />
          </label>
          {assigned.problems && <ProblemList problems={assigned.problems} />}
          <p className="hint">
            {homework ? (
              `${count(slotsOf(homework).length, 'question')}, with the seed ${homework.seed}.`
            ) : (
              <a href="#/exercises">Set homework, to get one</a>
            )}
          </p>
        </Step>
        <Step title="2. Their files" done={files.length > 0}>
          <p>The files that they downloaded, or the zip of them from Moodle or Canvas.</p>
          <div className="marks-fields">
            <Chooser multiple onFiles={takeAny}>
              Add files or a zip…
            </Chooser>
            {files.length > 0 && (
              <button type="button" className="quiet" onClick={() => setFiles([])}>
                Remove {count(files.length, 'file')}
              </button>
            )}
          </div>
        </Step>
        <Step title="3. The roster" done={roster.value !== undefined}>
          <p>
            {roster.value
              ? `${list?.name}: ${count(roster.value.students.length, 'student')}.`
              : "The platform's export of its gradebook, or any CSV with ids and names."}
          </p>
          <div className="marks-fields">
            <Chooser onFiles={(all) => void take(all, [])}>Choose the roster…</Chooser>
            {list && (
              <label>
                Id column
                <input
                  type="text"
                  size={12}
                  placeholder={roster.value?.idColumn}
                  value={idColumn}
                  onChange={({ target }) => {
                    setIdColumn(target.value);
                    setRulings({});
                  }}
                />
              </label>
            )}
          </div>
          {roster.problems && (
            <ProblemList
              problems={roster.problems.map((it) => ({ message: formatProblem(it, list?.name) }))}
            />
          )}
        </Step>
      </ol>
      {failure && <ProblemList problems={failure} />}
      {files.length > 0 && !link.trim() && (
        <p className="notice">
          Paste the homework's link, so that the files are marked on what you set.
        </p>
      )}
      {typeof marking === 'number' && <progress aria-label="Marking" value={marking} />}
      {typeof marking === 'object' && 'problems' in marking && (
        <ProblemList problems={marking.problems} />
      )}
      {typeof marking === 'object' && 'marked' in marking && homework && (
        <Results
          marks={marking}
          homework={homework}
          roster={roster.value}
          rulings={rulings}
          onRulings={setRulings}
        />
      )}
    </div>
  );
}
