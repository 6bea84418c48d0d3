import { type JSX, memo, type ReactNode, use, useMemo } from 'react';
import { number } from '../../../lib/text/index.ts';
import { Icon } from '../../ui/Icon.tsx';
import { useHandler } from '../../ui/useHandler.ts';
import { HostContext } from '../host.ts';
import { faultStops, stopIndex } from './stops.ts';
import { type Move, type Player, SPEEDS } from './usePlayer.ts';

const BUTTONS: Record<Move, { name: string; keys?: string; pageKeys?: string }> = {
  first: { name: 'Go to the start', pageKeys: 'Home' },
  previousLine: { name: 'Previous line', keys: 'Shift + ←' },
  previous: { name: 'Previous step', keys: '←', pageKeys: '← or PageUp' },
  next: { name: 'Next step', keys: '→', pageKeys: '→ or PageDown' },
  nextLine: { name: 'Next line', keys: 'Shift + →' },
  nextFault: { name: 'Next page fault', pageKeys: 'Shift + PageDown' },
  last: { name: 'Go to the end', pageKeys: 'End' },
};

interface MoveProps {
  readonly move: Move;
  readonly possible: boolean;
  onMove(move: Move): void;
}

const MoveButton = memo(function MoveButton({ move, possible, onMove }: MoveProps): JSX.Element {
  const { name, keys, pageKeys = keys } = BUTTONS[move];
  const hint = use(HostContext).keyboard === document ? pageKeys : keys;
  return (
    <button
      type="button"
      className={`control control-${move}${move === 'next' ? ' primary' : ''}`}
      aria-label={name}
      data-tip={hint ? `${name} (${hint})` : name}
      // Not `disabled`, which would drop the focus at the last step.
      aria-disabled={!possible}
      onClick={() => onMove(move)}
    >
      {move === 'next' && <span>Next step</span>}
      <Icon name={move} />
    </button>
  );
});

const SPEED_OPTIONS = SPEEDS.map((speed) => (
  <option key={speed} value={speed}>
    {speed}×
  </option>
));

const Marks = memo(function Marks({
  outline,
  stops,
  questions,
}: Pick<Player, 'outline' | 'stops' | 'questions'>): JSX.Element {
  const faults = useMemo(() => faultStops(outline, stops), [outline, stops]);
  const last = stops.length - 1;
  // Many questions ask whether there will be a fault.
  const isTold = (at: number): boolean =>
    !questions.some((it) => it.first < (stops[at] ?? 0) && (stops[at] ?? 0) <= it.last);
  return (
    <div className="scrubber-marks" aria-hidden="true">
      {faults.filter(isTold).map((at) => (
        <i key={at} style={{ left: `${(100 * at) / last}%` }} data-tip="A page fault">
          <Icon name="nextFault" />
        </i>
      ))}
      {questions.map(({ first }) => (
        <b
          key={first}
          style={{ left: `${(100 * stopIndex(stops, first)) / last}%` }}
          data-tip="A question. The picture waits here until you predict or skip"
        >
          ?
        </b>
      ))}
    </div>
  );
});

function Scrubber({ player }: { player: Player }): JSX.Element {
  const { outline, stops, questions, index } = player;
  const last = stops.length - 1;
  return (
    <div className="scrubber">
      <Marks {...{ outline, stops, questions }} />
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`Step ${index} of ${last}`}
        min={0}
        max={last}
        value={index}
        onChange={({ target }) => player.seek(target.valueAsNumber)}
      />
    </div>
  );
}

export function Controls({
  player,
  children,
}: {
  player: Player;
  children: ReactNode;
}): JSX.Element {
  const { playing } = player;
  const onMove = useHandler(player.move);
  const buttons = (...moves: Move[]): JSX.Element[] =>
    moves.map((move) => (
      <MoveButton
        key={move}
        move={move}
        possible={player.target(move) !== undefined}
        onMove={onMove}
      />
    ));
  return (
    <div className="controls">
      <div className="control-group">
        {buttons('first', 'previousLine', 'previous', 'next', 'nextLine', 'nextFault', 'last')}
      </div>
      <div className="control-group track">
        <button
          type="button"
          className="control"
          aria-label={playing ? 'Pause' : 'Play'}
          data-tip={playing ? 'Pause' : 'Play'}
          onClick={player.toggle}
        >
          <Icon name={playing ? 'pause' : 'play'} />
        </button>
        <Scrubber player={player} />
        <span className="step-count">
          {number(player.index)} / {number(player.stops.length - 1)}
        </span>
        <select
          aria-label="Speed"
          value={player.speed}
          onChange={(event) => player.setSpeed(Number(event.target.value))}
        >
          {SPEED_OPTIONS}
        </select>
        {children}
      </div>
    </div>
  );
}
