import type { JSX } from 'react';
import { KEYWORDS, MACHINE_COMMANDS, PROCESS_COMMANDS } from '../../../lib/scenario/index.ts';

const ENTRIES = [
  ...Object.values(MACHINE_COMMANDS),
  ...Object.values(PROCESS_COMMANDS),
  ...Object.values(KEYWORDS),
];

export function Reference(): JSX.Element {
  return (
    <details className="reference">
      <summary>What can I type?</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div tabIndex={0}>
        <p>
          A SIZE is like <code>4p</code> (pages) or <code>1M</code>. PROT is like <code>rw</code>. A
          RANGE is like <code>heap</code>, <code>heap[2]</code> or <code>heap[0:2]</code>. In a
          loop, <code>{'{i + 1}'}</code> is arithmetic, which also has <code>min(a, b)</code>,{' '}
          <code>max(a, b)</code>, <code>random(n)</code> and a queue's <code>length(q)</code>. Press
          Ctrl+Space in the editor to list the settings, counters or names that fit there.
        </p>
        <dl>
          {ENTRIES.map(({ usage, about }) => (
            <div key={usage}>
              <dt>{usage}</dt>
              <dd>{about}</dd>
            </div>
          ))}
        </dl>
      </div>
    </details>
  );
}
