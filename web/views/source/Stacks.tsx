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
  /** Its machine's name, if there are two. */
  readonly side: string | undefined;
  readonly scenario: string;
  readonly around: number;
}

function Card({ stand, side, scenario, around }: CardProps): JSX.Element {
  const { cpu, name, pid, stack, line, stance, acting } = stand;
  const [call, awaited, held] = [stack.at(-1), awaitedBy(stand), locksOf(stand)];
  const looks = ['cpu-card', pid > 0 && colourOf(pid), acting && 'acting', awaited && 'stuck'];
  return (
    <section
      className={looks.filter(Boolean).join(' ')}
      aria-label={`CPU ${cpu}${side ? `: ${side}` : ''}`}
    >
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

/** Side by side, each machine's cards stand in a column under it. */
export default function Stacks({ sides }: PanelProps<StacksCapture>): JSX.Element {
  const paired = sides.length > 1;
  const many = Number(sides[0]?.run.settings.cpus) > 2;
  const front = Math.max(
    0,
    sides.findIndex(({ snapshot }) => !snapshot.waiting),
  );
  return (
    <div className={['cpu-sides', paired && 'paired', many && 'many'].filter(Boolean).join(' ')}>
      {sides.map(({ snapshot: { stacks, unshown, waiting }, run, name }, side) => (
        <div
          key={side === 0 ? 'left' : 'right'}
          className={side === front ? 'cpu-cards' : 'cpu-cards back'}
        >
          {stacks.map((stand) => (
            <Card
              key={stand.cpu}
              stand={{ ...stand, acting: stand.acting && !waiting }}
              side={name}
              scenario={run.text}
              around={paired || stacks.length > 2 ? 0 : 2}
            />
          ))}
          {unshown > 0 && <p className="whose">and {count(unshown, 'more CPU')}</p>}
        </div>
      ))}
    </div>
  );
}
