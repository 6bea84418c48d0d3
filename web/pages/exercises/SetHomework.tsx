// For an instructor: chooses homework, and writes its link, its snippets and its question bank.
import { type JSX, useMemo, useState } from 'react';
import { lessonTitle } from '../../../lib/course/index.ts';
import {
  Catalogue,
  type Homework,
  isPersonal,
  type KindId,
  MAX_COUNT,
  MAX_SEED_LENGTH,
  parseHomework,
  type Sources,
  spellSources,
} from '../../../lib/exercise/index.ts';
import { fail } from '../../../lib/text/index.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { Copyable, Dialog, LocalWarning } from '../../ui/Dialog.tsx';
import { elementSnippet, frameSnippet, siteUrl } from '../../ui/snippets.ts';
import { AddKinds } from './AddKinds.tsx';
import { ExportBank } from './ExportBank.tsx';
import { KindChoice } from './KindChoice.tsx';
import { queryOf } from './links.ts';
import { freshSeed } from './progress.ts';

const FRAME_HEIGHT = 900;

function Handouts({
  homework,
  catalogue,
}: {
  homework: Homework;
  catalogue: Catalogue;
}): JSX.Element {
  const { seed, kinds, count } = homework;
  const sources = catalogue.handout(kinds);
  const query = queryOf(homework, sources);
  const attributes = {
    exercises: kinds.join(' '),
    seed,
    count: String(count),
    questions: spellSources(sources),
  };
  const left = kinds.length - count;
  return (
    <>
      {left > 0 && (
        <p className="notice">
          There are more kinds than questions, so the last {left > 1 ? `${left} are` : 'one is'}{' '}
          left out.
        </p>
      )}
      <p>
        Give students this link, and keep it. They download their answers and hand them in. Then{' '}
        <a href={`#/marks?${query}`}>mark their files</a>.
      </p>
      <Copyable label="Link" text={siteUrl(`#/exercises?${query}`)} rows={2} />
      <LocalWarning>Put the site on a web server first.</LocalWarning>
      <details>
        <summary>Or put it in a page of your own</summary>
        <Copyable
          label="Element"
          text={elementSnippet(attributes, siteUrl('mmscope.js'))}
          rows={3}
        />
      </details>
      <details>
        <summary>Or in a frame, which Runestone can grade</summary>
        <Copyable
          label="Frame"
          text={frameSnippet(attributes, 'Homework', FRAME_HEIGHT)}
          rows={4}
        />
      </details>
      <details>
        <summary>Or let Moodle or Canvas set and mark it, from a question bank</summary>
        <ExportBank kinds={kinds} catalogue={catalogue} />
      </details>
    </>
  );
}

export default function SetHomework({
  kinds: first,
  onClose,
}: {
  kinds: readonly KindId[];
  onClose(): void;
}): JSX.Element {
  const [kinds, setKinds] = useState(first);
  const [challenges, setChallenges] = useState<readonly KindId[]>([]);
  const [sources, setSources] = useState<Sources>({});
  const [seed, setSeed] = useState(freshSeed);
  const [count, setCount] = useState('12');
  const catalogue = useMemo(() => new Catalogue(sources), [sources]);
  const others = new Map([
    ...challenges.map((it) => [it, `Challenge: ${lessonTitle(it.split(':')[1])}`] as const),
    ...catalogue.own,
  ]);
  const add = (added: readonly KindId[]): void =>
    setKinds((old) => [...new Set([...old, ...added])]);

  function handouts(): JSX.Element {
    try {
      if (kinds.length === 0) fail(undefined, 'choose at least one kind of question');
      return (
        <Handouts
          homework={parseHomework({ seed, kinds: kinds.join(), count })}
          catalogue={catalogue}
        />
      );
    } catch (error) {
      return (
        <p className="notice wrong" role="alert">
          There is no link yet: {problemsIn(error)[0]?.message}.
        </p>
      );
    }
  }

  return (
    <Dialog title="Set homework" onClose={onClose}>
      <KindChoice kinds={kinds} others={[...others]} onChange={setKinds} />
      <AddKinds
        onChallenge={(kind) => {
          setChallenges([...challenges, kind]);
          add([kind]);
        }}
        onFiles={(files, added) => {
          // This throws if two files have one id, and the file is then not taken.
          const joined = { ...sources, ...files };
          const known = new Catalogue(joined).own.map(([kind]) => kind);
          setSources(joined);
          setKinds((old) => old.filter((it) => !it.startsWith('own:') || known.includes(it)));
          add(added);
        }}
      />
      <div className="homework-fields">
        <label>
          Seed{' '}
          <input
            type="text"
            maxLength={MAX_SEED_LENGTH}
            value={seed}
            onChange={({ target }) => setSeed(target.value)}
          />
        </label>
        <label>
          Questions{' '}
          <input
            type="number"
            min={1}
            max={MAX_COUNT}
            value={count}
            onChange={({ target }) => setCount(target.value)}
          />
        </label>
        <label>
          <input
            type="checkbox"
            checked={isPersonal(seed)}
            onChange={({ target }) =>
              setSeed(target.checked ? `${seed}-{id}` : seed.replace(/-?\{id\}/g, ''))
            }
          />{' '}
          Different questions for each student
        </label>
      </div>
      <p>
        The seed is any short text, such as <code>week3</code>. The same seed always gives the same
        questions.
        {isPersonal(seed) && ' Each student types their id, which takes the place of {id}.'}
      </p>
      {handouts()}
    </Dialog>
  );
}
