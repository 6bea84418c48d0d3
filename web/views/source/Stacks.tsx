// A card for each CPU: the functions that it is in, the line where it stands, and its locks.

import type { JSX } from 'react';
import { count } from '../../../lib/text/index.ts';
import type { CallRecord, Stand } from '../../../wasm/index.ts';
import { commandAtLine, stanceOf } from '../../narration/stands.ts';
import type { PanelProps } from '../../stage/picture.ts';
import { colourOf } from '../../ui/colours.ts';
import type { StacksCapture } from './capture.ts';
import { excerptAt } from './files.ts';
import { Line } from './Line.tsx';
import { awaitedBy, locksOf } from './tables.ts';

function Excerpt({ call, around }: { call: CallRecord; around: number }): JSX.Element {
  return (
    <div className="excerpt" data-tip={call.file}>
      {excerptAt(call, around).map((line) => (
        <Line key={line.number} {...line} />
      ))}
    </div>
  );
}

/** The innermost comes first, at the right, and whatever does not fit is left off whole. */
function Calls({ stand: { stack, cpu } }: { stand: Stand }): JSX.Element {
  return (
    <ol
      className="calls"
      reversed
      aria-label={`Call stack of CPU ${cpu}`}
      data-tip={stack.map((it) => it.function).join(' › ') || undefined}
    >
      {stack.toReversed().map((it) => (
        <li key={`${it.file}:${it.line}`}>{it.function}</li>
      ))}
    </ol>
  );
}

interface CardProps {
  readonly stand: Stand;
  readonly scenario: string;
  readonly around: number;
}

function Card({ stand, scenario, around }: CardProps): JSX.Element {
  const { cpu, name, pid, stack, line, stance, acting } = stand;
  const [call, awaited, held] = [stack.at(-1), awaitedBy(stand), locksOf(stand)];
  const looks = ['cpu-card', pid > 0 && colourOf(pid), acting && 'acting', awaited && 'stuck'];
  return (
    <section className={looks.filter(Boolean).join(' ')} aria-label={`CPU ${cpu}`}>
      <header>
        <strong>CPU {cpu}</strong> <code>{name}</code>
        <span className="stance">{awaited ? `waits for ${awaited}` : stanceOf(stand)}</span>
      </header>
      <Calls stand={stand} />
      <div className="code" style={{ height: `${2 * around + 1}lh` }}>
        {call ? (
          <Excerpt call={call} around={around} />
        ) : (
          stance !== 'none' && <p>{commandAtLine(scenario, line)}</p>
        )}
      </div>
      <p className="held">{held.length > 0 ? `Holds ${held.join(', ')}` : 'Holds no lock'}</p>
    </section>
  );
}

export default function Stacks({ sides }: PanelProps<StacksCapture>): JSX.Element {
  // Side by side there is room for only one machine's: the one that has just taken a step.
  const side = sides.find(({ snapshot }) => !snapshot.waiting) ?? sides[0];
  const { stacks = [], unshown = 0 } = side?.snapshot ?? {};
  const notes = [side?.name, unshown > 0 && `and ${count(unshown, 'more CPU')}`].filter(Boolean);
  return (
    <div className={Number(side?.run.settings.cpus) > 2 ? 'cpu-cards many' : 'cpu-cards'}>
      {notes.length > 0 && <p className="whose">{notes.join(', ')}</p>}
      {stacks.map((stand) => (
        <Card
          key={stand.cpu}
          stand={stand}
          scenario={side?.run.text ?? ''}
          around={stacks.length > 2 ? 0 : 2}
        />
      ))}
    </div>
  );
}
