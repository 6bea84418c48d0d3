import type { JSX } from 'react';
import { VIEWS, type View } from '../../wasm/src/lesson/lesson.ts';
import { definitionOf } from '../stage/views.ts';

export function ViewToggles({
  views,
  onViews,
}: {
  views: readonly View[];
  onViews(views: View[]): void;
}): JSX.Element {
  const set = (view: View, on: boolean): void =>
    onViews(VIEWS.filter((it) => (it === view ? on : views.includes(it))));
  return (
    <fieldset className="toggles" aria-label="Views">
      {VIEWS.map((view) => (
        <label key={view} data-tip={definitionOf(view).tip}>
          <input
            type="checkbox"
            checked={views.includes(view)}
            onChange={({ target }) => set(view, target.checked)}
          />
          {definitionOf(view).label}
        </label>
      ))}
    </fieldset>
  );
}
