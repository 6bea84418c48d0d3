// A machine's title. Where only one machine has room, it is the button that brings that one up.
import type { JSX } from 'react';

interface Props {
  readonly name: string;
  readonly front: boolean;
  onChoose: (() => void) | undefined;
}

export function SideName({ name, front, onChoose }: Props): JSX.Element {
  const [, title = name, version] = /^([^;]+) \(([^()]+)\)$/.exec(name) ?? [];
  const words = (
    <>
      {title}
      {version && <small> {version}</small>}
    </>
  );
  return onChoose ? (
    <button type="button" className="side-name" aria-pressed={front} onClick={onChoose}>
      {words}
    </button>
  ) : (
    <p className="side-name">{words}</p>
  );
}
