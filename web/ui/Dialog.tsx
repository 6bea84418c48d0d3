import { type JSX, type ReactNode, useEffect, useRef, useState } from 'react';
import { Icon } from './Icon.tsx';

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div className="dialog-title">
        <h2>{title}</h2>
        <button
          type="button"
          className="control quiet"
          aria-label="Close"
          onClick={() => dialog.current?.close()}
        >
          <Icon name="close" />
        </button>
      </div>
      {children}
    </dialog>
  );
}

/** Text to copy. Where the clipboard is closed to the page, the button selects it instead. */
export function Copyable({
  label,
  text,
  rows,
}: {
  label: string;
  text: string;
  rows: number;
}): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState({ text: '', note: '' });
  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, note: 'Copied.' });
    } catch {
      setOutcome({ text, note: 'Selected: now press Ctrl+C.' });
    }
  }
  return (
    <div className="copyable">
      <textarea ref={field} aria-label={label} value={text} rows={rows} readOnly />
      <p>
        <button type="button" className="primary" onClick={copy}>
          Copy
        </button>{' '}
        <span aria-live="polite">{outcome.text === text && outcome.note}</span>
      </p>
    </div>
  );
}

/** An address on this computer is of no use to anyone else. */
export function LocalWarning({ children }: { children: ReactNode }): JSX.Element | null {
  if (!['localhost', '127.0.0.1', '[::1]'].includes(location.hostname)) return null;
  return (
    <p className="notice">
      <span>This address works only on this computer. {children}</span>
    </p>
  );
}
