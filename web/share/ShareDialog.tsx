import type { JSX } from 'react';
import type { Attributes } from '../../wasm/src/share/setup.ts';
import { Copyable, Dialog, LocalWarning } from './Dialog.tsx';
import { SavePage } from './SavePage.tsx';
import { shareUrl } from './snippets.ts';

export interface DialogProps {
  /** What the page shows now. */
  readonly attributes: Attributes;
  onClose(): void;
}

export default function ShareDialog({ attributes, onClose }: DialogProps): JSX.Element {
  return (
    <Dialog title="Share this step" onClose={onClose}>
      <p>
        The link opens just what you see now. Everything is in the link itself, and nothing is
        uploaded.
      </p>
      <Copyable label="Link" text={shareUrl(attributes)} rows={3} />
      <LocalWarning>To send it to someone else, send the file below.</LocalWarning>
      <SavePage attributes={attributes} />
    </Dialog>
  );
}
