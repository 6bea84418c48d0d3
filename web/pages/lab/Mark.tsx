import type { JSX } from 'react';
import { KIND_MEANINGS, type Kind } from '../../../lib/benchmark/index.ts';

/** Says where a figure comes from. The page's key explains each kind to those who cannot hover. */
export function Mark({ kind }: { kind: Kind }): JSX.Element {
  return (
    <span className={`kind kind-${kind}`} data-tip={KIND_MEANINGS[kind]}>
      {kind}
    </span>
  );
}

export function MarkKey(): JSX.Element {
  return (
    <dl className="kinds">
      {Object.entries(KIND_MEANINGS).map(([kind, meaning]) => (
        <div key={kind}>
          <dt className={`kind kind-${kind}`}>{kind}</dt>
          <dd>{meaning}.</dd>
        </div>
      ))}
    </dl>
  );
}
