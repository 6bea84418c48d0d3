import { type JSX, useState } from 'react';
import { VIEWS, type View } from '../../lib/lesson/index.ts';
import { definitionOf } from '../views/index.ts';

export function ViewToggles({
  views,
  onViews,
  folded = false,
}: {
  views: readonly View[];
  onViews(views: View[]): void;
  /** However large the window is. */
  folded?: boolean;
}): JSX.Element {
  // In a small window, the rows of boxes would take their room from the picture.
  const [roomy] = useState(() => matchMedia('(width >= 1200px) and (height >= 850px)').matches);
  const set = (view: View, on: boolean): void =>
    onViews(VIEWS.filter((it) => (it === view ? on : views.includes(it))));
  return (
    <details className="view-choice" open={roomy && !folded}>
      <summary>
        Views<span>: {views.map((view) => definitionOf(view).label).join(', ') || 'Memory'}</span>
      </summary>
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
    </details>
  );
}
