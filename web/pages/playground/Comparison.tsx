// Chooses the setting in which a second machine, beside the first, differs.
import type { JSX } from 'react';
import { formatSettings, parseSettings } from '../../../lib/link/index.ts';
import type { Overrides } from '../../../lib/scenario/index.ts';
import { choicesOf, isTeaching, SETTING_NAMES } from '../../../lib/scenario/index.ts';

/** `vary_cost` alone changes nothing: it needs `vary_percent` too. */
const CHOICES = SETTING_NAMES.filter((name) => name !== 'vary_cost').flatMap((name) => {
  const values = choicesOf(name).filter((arch) => name !== 'arch' || !isTeaching({ arch }));
  return values.length > 1 ? values.map((value) => `${name}=${value}`) : [];
});

interface Props {
  readonly compare: Overrides | undefined;
  onChange(compare: Overrides | undefined): void;
}

export function Comparison({ compare, onChange }: Props): JSX.Element {
  const chosen = formatSettings(compare ?? {}) ?? '';
  return (
    <label className="comparison">
      Side by side with{' '}
      <select
        value={chosen}
        onChange={({ target: { value } }) => onChange(value ? parseSettings(value) : undefined)}
      >
        {[...new Set(['', ...CHOICES, chosen])].map((choice) => (
          <option key={choice} value={choice}>
            {choice || 'nothing'}
          </option>
        ))}
      </select>
    </label>
  );
}
