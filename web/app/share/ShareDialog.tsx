import { type JSX, useMemo } from 'react';
import { type Attributes, parseSetup } from '../../../lib/link/index.ts';
import type { Problem } from '../../../lib/text/index.ts';
import { problemsOf } from '../../figure/RunNotice.tsx';
import { useRun } from '../../figure/useRun.ts';
import { Copyable, Dialog, LocalWarning } from '../../ui/Dialog.tsx';
import { describeProblem } from '../../ui/Problems.tsx';
import { SavePage } from '../../ui/SavePage.tsx';
import { shareUrl } from '../../ui/snippets.ts';
import { PathsWarning } from './PathsWarning.tsx';
import { type Subject, subjectOf } from './subject.ts';

export interface DialogProps {
  /** What the page shows now. */
  readonly attributes: Attributes;
  onClose(): void;
}

function Mistake({ problems: [first] }: { problems: readonly Problem[] }): JSX.Element | undefined {
  return (
    first && (
      <div className="notice wrong" role="alert">
        <p>
          The text has a mistake, which whoever opens the link will see too.{' '}
          {describeProblem(first)}
        </p>
      </div>
    )
  );
}

/** Runs the text as the link will, since the page may still show an earlier one. */
function Trial({ attributes, subject }: { attributes: Attributes; subject: Subject }): JSX.Element {
  const { settings, compare } = useMemo(() => parseSetup(attributes), [attributes]);
  const handle = useRun(subject.scenario ?? '', settings, compare ?? subject.compare);
  return <Mistake problems={problemsOf(handle)} />;
}

export default function ShareDialog({ attributes, onClose }: DialogProps): JSX.Element {
  const subject = useMemo(() => subjectOf(attributes), [attributes]);
  return (
    <Dialog title="Share this step" onClose={onClose}>
      <p>
        The link opens just what you see now. Everything is in the link itself, and nothing is
        uploaded.
      </p>
      <PathsWarning scenario={attributes.scenario} />
      <Mistake problems={subject.problems ?? []} />
      {subject.scenario !== undefined && <Trial attributes={attributes} subject={subject} />}
      <Copyable label="Link" text={shareUrl(attributes)} rows={3} />
      <LocalWarning>To send it to someone else, send the file below.</LocalWarning>
      <SavePage attributes={attributes} title={subject.title} stem={subject.stem} />
    </Dialog>
  );
}
