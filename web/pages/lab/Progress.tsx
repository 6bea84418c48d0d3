// How a run is getting on: a bar while it runs, and why it stopped if it did not finish.
import type { JSX } from 'react';
import { RunNotice } from '../../figure/RunNotice.tsx';
import type { LabHandle } from './useMeasurements.ts';

interface Props extends Omit<LabHandle, 'measured'> {
  readonly doing: string;
}

export function Progress({ doing, status, progress, cancel, retry }: Props): JSX.Element {
  if (status.kind !== 'running') return <RunNotice handle={{ status, cancel, retry }} />;
  return <ProgressBar doing={doing} progress={progress} cancel={cancel} />;
}

export function ProgressBar({
  doing,
  progress,
  cancel,
}: Pick<Props, 'doing' | 'progress' | 'cancel'>): JSX.Element {
  return (
    <div className="lab-progress">
      <span>{doing}</span>
      <progress aria-label={doing} value={progress} />
      <span className="share">{Math.floor(progress * 100)}%</span>
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
