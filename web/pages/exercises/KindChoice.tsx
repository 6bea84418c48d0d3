import type { JSX } from 'react';
import { KIND_IDS, KINDS, type KindId } from '../../../lib/exercise/index.ts';

interface Props {
  readonly kinds: readonly KindId[];
  /** Challenges, and the instructor's own, each with its title. */
  readonly others?: readonly (readonly [KindId, string])[];
  onChange(kinds: KindId[]): void;
}

export function KindChoice({ kinds, others = [], onChange }: Props): JSX.Element {
  const choices = [...KIND_IDS.map((kind) => [kind, KINDS[kind].title] as const), ...others];
  const toggle = (kind: KindId): void =>
    onChange(choices.map(([it]) => it).filter((it) => kinds.includes(it) !== (it === kind)));
  return (
    <fieldset className="kind-choice" aria-label="Kinds of question">
      {choices.map(([kind, title]) => (
        <label key={kind}>
          <input type="checkbox" checked={kinds.includes(kind)} onChange={() => toggle(kind)} />
          {title}
        </label>
      ))}
    </fieldset>
  );
}
