import type { FormEvent, JSX } from 'react';
import { PAGE_SIZE } from '../../wasm/index.ts';
import type { Pin } from '../engine/snapshot.ts';
import { withTerms } from '../narration/Terms.tsx';
import type { Facts } from '../stage/scene.ts';
import { Icon } from '../ui/Icon.tsx';
import { useInView } from '../ui/useInView.ts';

interface Props {
  readonly facts: Facts;
  onPin(pin: Pin): void;
  onClose(): void;
}

/** Reaches any page of a VMA that is too large to draw whole. */
function GoToPage({
  range: { pid, start, pages },
  onPin,
}: {
  range: NonNullable<Facts['range']>;
  onPin: Props['onPin'];
}): JSX.Element {
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const page = Number(new FormData(event.currentTarget).get('page'));
    onPin({ pid, address: start + BigInt(page) * PAGE_SIZE });
  }
  return (
    <form className="go-to" onSubmit={submit}>
      <label>
        Page of this VMA <input name="page" type="number" min={0} max={pages - 1} required />
      </label>
      <button type="submit">Show</button>
    </form>
  );
}

export function Inspector({ facts, onPin, onClose }: Props): JSX.Element {
  const section = useInView<HTMLElement>(true, true);
  return (
    <section ref={section} className="inspector" aria-label="Inspector">
      <header>
        <strong>{facts.title}</strong>
        <button
          type="button"
          className="control quiet"
          aria-label="Close the inspector"
          onClick={onClose}
        >
          <Icon name="close" />
        </button>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div className="inspector-body" tabIndex={0}>
        {facts.range && <GoToPage range={facts.range} onPin={onPin} />}
        <dl>
          {facts.rows.map(
            (row) =>
              row && (
                <div key={row[0]}>
                  <dt>{withTerms(row[0])}</dt>
                  <dd>{row[1]}</dd>
                </div>
              ),
          )}
        </dl>
      </div>
    </section>
  );
}
