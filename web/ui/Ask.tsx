// A question in the page, since a sandboxed frame may not call confirm().
import { type JSX, type ReactNode, useEffect, useId, useRef } from 'react';

interface Props {
  readonly children: ReactNode;
  /** What each button does. The first is the safe one, and takes the focus. */
  readonly choices: Readonly<Record<string, (() => void) | undefined>>;
  /** Before any choice, and on Escape. */
  onDone(): void;
}

export function Ask({ children, choices, onDone }: Props): JSX.Element {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.querySelector('button')?.focus(), []);
  return (
    <div
      ref={box}
      className="notice ask"
      role="alertdialog"
      aria-labelledby={id}
      onKeyDown={({ key }) => key === 'Escape' && onDone()}
    >
      <p id={id}>{children}</p>
      <div className="buttons">
        {Object.entries(choices).map(([label, act], index) => (
          <button
            key={label}
            type="button"
            className={index === 0 ? 'primary' : undefined}
            onClick={() => {
              onDone();
              act?.();
            }}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
