import { type JSX, useMemo } from 'react';
import { number } from '../../wasm/src/wording.ts';
import { Icon } from '../ui/Icon.tsx';
import { faultStops } from './stops.ts';
import { type Move, type Player, SPEEDS } from './usePlayer.ts';

const BUTTONS: Record<Move, { name: string; keys: string }> = {
  first: { name: 'Go to the start', keys: 'Home' },
  previousLine: { name: 'Previous line', keys: 'Shift + ←' },
  previous: { name: 'Previous step', keys: '← or PageUp' },
  next: { name: 'Next step', keys: '→ or PageDown' },
  nextLine: { name: 'Next line', keys: 'Shift + →' },
  nextFault: { name: 'Next page fault', keys: 'F' },
  last: { name: 'Go to the end', keys: 'End' },
};

function MoveButton({ move, player }: { move: Move; player: Player }): JSX.Element {
  const { name, keys } = BUTTONS[move];
  return (
    <button
      type="button"
      className={`control control-${move}${move === 'next' ? ' primary' : ''}`}
      aria-label={name}
      data-tip={`${name} (${keys})`}
      // Not `disabled`, which would drop the focus at the last step.
      aria-disabled={player.target(move) === undefined}
      onClick={() => player.move(move)}
    >
      {move === 'next' && <span>Next step</span>}
      <Icon name={move} />
    </button>
  );
}

function Scrubber({ player }: { player: Player }): JSX.Element {
  const { outline, stops, index } = player;
  const faults = useMemo(() => faultStops(outline, stops), [outline, stops]);
  const last = stops.length - 1;
  return (
    <div className="scrubber">
      <div className="scrubber-marks" aria-hidden="true">
        {faults.map((at) => (
          <i key={at} style={{ left: `${(100 * at) / last}%` }} data-tip="A page fault">
            <Icon name="nextFault" />
          </i>
        ))}
      </div>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`Step ${index} of ${last}`}
        min={0}
        max={last}
        value={index}
        onChange={(event) => player.seek(event.target.valueAsNumber)}
      />
    </div>
  );
}

export function Controls({ player }: { player: Player }): JSX.Element {
  const { playing } = player;
  const buttons = (...moves: Move[]): JSX.Element[] =>
    moves.map((move) => <MoveButton key={move} move={move} player={player} />);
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
          data-tip={`${playing ? 'Pause' : 'Play'} (Space)`}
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
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed}×
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}
