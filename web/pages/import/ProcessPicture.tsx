// An imported scenario at its end, and the ways to take it further.
import { type JSX, useMemo } from 'react';
import { packLink, parseSetup } from '../../../lib/link/index.ts';
import { ScenarioView } from '../../figure/ScenarioView.tsx';
import { download, fileStem } from '../../ui/download.ts';
import { Icon } from '../../ui/Icon.tsx';

/** A position beyond the last command is the end. */
const SHOWN = { views: 'regions', at: '99999999' };
const SETUP = parseSetup({ ...SHOWN, guide: 'off' });
/** A longer scenario might not fit in an address. */
const MOST_IN_LINK = 2 ** 22;

interface Props {
  readonly name: string;
  readonly scenario: string;
  readonly remarks: readonly string[];
}

export function ProcessPicture({ name, scenario, remarks }: Props): JSX.Element {
  const link = useMemo(
    () =>
      scenario.length < MOST_IN_LINK
        ? `#/playground?${packLink({ scenario, ...SHOWN })}`
        : undefined,
    [scenario],
  );
  return (
    <>
      <p className="finding">{remarks.join(' ')}</p>
      <div className="import-figure">
        <ScenarioView key={scenario} text={scenario} setup={SETUP} />
      </div>
      <div className="row">
        {link && (
          <a className="button" href={link}>
            Read and edit it in the playground
          </a>
        )}
        <button
          type="button"
          onClick={() => download(`${fileStem(name) || 'imported'}.scn`, new Blob([scenario]))}
        >
          <Icon name="download" /> Download the scenario
        </button>
      </div>
      <p>
        Two lessons explain the picture:{' '}
        <a href="#/lessons/real-process">a real process's address space</a>, and{' '}
        <a href="#/lessons/malloc-and-free">why memory does not come back</a>.
      </p>
    </>
  );
}
