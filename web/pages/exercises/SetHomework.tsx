// For an instructor: chooses homework, and writes its link and its snippets.
import { type JSX, useState } from 'react';
import type { KindId } from '../../../lib/exercise/index.ts';
import {
  type Homework,
  MAX_COUNT,
  MAX_SEED_LENGTH,
  parseHomework,
} from '../../../lib/exercise/index.ts';
import { problemsIn } from '../../ui/Boundary.tsx';
import { Copyable, Dialog, LocalWarning } from '../../ui/Dialog.tsx';
import { elementSnippet, frameSnippet, siteUrl } from '../../ui/snippets.ts';
import { KindChoice } from './KindChoice.tsx';
import { freshSeed } from './progress.ts';

const FRAME_HEIGHT = 900;

function Handouts({ seed, kinds, count }: Homework): JSX.Element {
  const link = siteUrl(
    `#/exercises?seed=${encodeURIComponent(seed)}&kinds=${kinds.join()}&count=${count}`,
  );
  const attributes = { exercises: kinds.join(' '), seed, count: String(count) };
  return (
    <>
      <p>
        Give students this link. They download their answers, and <code>mmscope mark</code> marks
        the files.
      </p>
      <Copyable label="Link" text={link} rows={2} />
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
    </>
  );
}

export function SetHomework({
  kinds: first,
  onClose,
}: {
  kinds: readonly KindId[];
  onClose(): void;
}): JSX.Element {
  const [kinds, setKinds] = useState(first);
  const [seed, setSeed] = useState(freshSeed);
  const [count, setCount] = useState('12');

  function handouts(): JSX.Element {
    try {
      return <Handouts {...parseHomework({ seed, kinds: kinds.join(), count })} />;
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
      <KindChoice kinds={kinds} onChange={setKinds} />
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
      </div>
      <p>The seed is any short text. The same seed always gives the same questions.</p>
      {handouts()}
    </Dialog>
  );
}
