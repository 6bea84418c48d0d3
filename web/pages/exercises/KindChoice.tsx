import type { JSX } from 'react';
import { KIND_IDS, KINDS, type KindId } from '../../../lib/exercise/index.ts';

interface Props {
  readonly kinds: readonly KindId[];
  onChange(kinds: KindId[]): void;
}

/** The last kind that is chosen stays chosen. */
export function KindChoice({ kinds, onChange }: Props): JSX.Element {
  function toggle(kind: KindId): void {
    const chosen = KIND_IDS.filter((it) => kinds.includes(it) !== (it === kind));
    if (chosen.length > 0) onChange(chosen);
  }
  return (
    <fieldset className="kind-choice" aria-label="Kinds of question">
      {KIND_IDS.map((kind) => (
        <label key={kind}>
          <input type="checkbox" checked={kinds.includes(kind)} onChange={() => toggle(kind)} />
          {KINDS[kind].title}
        </label>
      ))}
    </fieldset>
  );
}
