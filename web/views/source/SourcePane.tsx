// The call stack of the current step, and the C that is running.

import { type JSX, useState } from 'react';
import type { CallRecord } from '../../../wasm/index.ts';
import type { Snapshot } from '../../engine/snapshot.ts';
import { onDemand } from '../../ui/onDemand.tsx';

export const Listing = onDemand(() => import('./Listing.tsx'));

/** At the boot no kernel code has run, so the stack is empty and the C need not be fetched yet. */
export function SourcePane({
  snapshot,
  name,
}: {
  snapshot: Snapshot;
  name: string | undefined;
}): JSX.Element {
  const { event, command } = snapshot;
  const ended = event.kind === 'command_end' ? command?.verb : undefined;
  const stack = event.kind === 'boot' ? [] : snapshot.stack;
  const [choice, setChoice] = useState<{ stack: unknown; call: CallRecord }>();
  const call = choice?.stack === stack ? choice.call : stack.at(-1);
  return (
    <section className="source" aria-label={`The simulator's C source${name ? `: ${name}` : ''}`}>
      <header>
        <ol className="stack" aria-label="Call stack">
          {stack.map((it) => (
            <li key={`${it.file}:${it.line}`}>
              <button
                type="button"
                aria-current={it === call}
                onClick={() => setChoice({ stack, call: it })}
              >
                {ended ?? it.function}
              </button>
            </li>
          ))}
        </ol>
        <span
          className="file"
          data-tip="This is the C that the simulator is running. It uses Linux's names, but is much shorter."
        >
          {ended ? 'core/scenario/' : call?.file}
        </span>
      </header>
      {call ? (
        <Listing call={call} next={stack[stack.indexOf(call) + 1]} ended={ended} side={name} />
      ) : (
        <p className="no-source">Take a step, and the C that did it appears here.</p>
      )}
    </section>
  );
}
