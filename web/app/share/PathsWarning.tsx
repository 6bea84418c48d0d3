import type { JSX } from 'react';
import { isImported } from '../../../lib/import/index.ts';

export function PathsWarning({ scenario }: { scenario: string | undefined }): JSX.Element | false {
  return (
    isImported(scenario) && (
      <p className="notice" role="alert">
        This scenario was imported, so a link or a file of it holds the paths that were in the log,
        which may name users and projects. Read it, and remove what is private, before you share it.
      </p>
    )
  );
}
