import type { FormEvent, JSX } from 'react';
import { PAGE_SIZE } from '../../wasm/index.ts';
import type { Pin, VmaPicture } from '../engine/picture.ts';
import type { Node } from '../stage/scene.ts';
import { Icon } from '../ui/Icon.tsx';
import { withTerms } from '../ui/Terms.tsx';
import type { Facts } from './facts.ts';

interface Props {
  readonly node: Node;
  readonly facts: Facts;
  onPin(pin: Pin): void;
  onClose(): void;
}

/** Reaches any page of a VMA that is too large to draw whole. */
function GoToPage({ vma, onPin }: { vma: VmaPicture; onPin: Props['onPin'] }): JSX.Element | null {
  const pages = Number((vma.end - vma.start) / PAGE_SIZE);
  if (vma.pages.every((page) => 'address' in page)) return null;
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const page = Number(new FormData(event.currentTarget).get('page'));
    onPin({ pid: vma.pid, address: vma.start + BigInt(page) * PAGE_SIZE });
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

export function Inspector({ node, facts, onPin, onClose }: Props): JSX.Element {
  const vma = node.kind === 'vma' ? node.vma : node.kind === 'page' ? node.page.vma : undefined;
  return (
    <section className="inspector" aria-label="Inspector">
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
        {vma && <GoToPage vma={vma} onPin={onPin} />}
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
