import { useEffect, useState } from 'react';
import type { Outline } from '../../wasm/src/outline.ts';
import { lineJump, nextFault, stopIndex } from './stops.ts';

export const SPEEDS = [0.5, 1, 2, 4, 8];

export type Move =
  'first' | 'previousLine' | 'previous' | 'next' | 'nextLine' | 'nextFault' | 'last';

export interface Player {
  readonly outline: Outline;
  readonly stops: Uint32Array;
  readonly index: number;
  readonly step: number;
  readonly playing: boolean;
  readonly speed: number;
  /** Where a move would land; nothing if it would go nowhere. */
  target(move: Move): number | undefined;
  move(move: Move): void;
  seek(index: number): void;
  /** One step on, without pausing. */
  advance(): void;
  /** Plays on from wherever the player is put. */
  play(): void;
  /** Pauses, or plays; from the start if it is at the end. */
  toggle(): void;
  setSpeed(speed: number): void;
}

export interface PlayerOptions {
  readonly outline: Outline;
  readonly stops: Uint32Array;
  /** The place is kept as a step, not a stop, so that it survives a change of views. */
  readonly step: number;
  onStep(step: number): void;
  /** Playing pauses on arriving here, as at a question. */
  pausesAt?(step: number): boolean;
}

export function usePlayer({ outline, stops, step, onStep, pausesAt }: PlayerOptions): Player {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const index = stopIndex(stops, step);
  const last = stops.length - 1;

  const destinations: Record<Move, () => number | undefined> = {
    first: () => 0,
    previousLine: () => lineJump(outline, stops, index, -1),
    previous: () => Math.max(0, index - 1),
    next: () => Math.min(last, index + 1),
    nextLine: () => lineJump(outline, stops, index, 1),
    nextFault: () => nextFault(outline, stops, index),
    last: () => last,
  };

  function target(move: Move): number | undefined {
    const destination = destinations[move]();
    return destination === index ? undefined : destination;
  }

  function seek(to: number): void {
    setPlaying(false);
    onStep(stops[to] ?? 0);
  }

  return {
    outline,
    stops,
    index,
    step: stops[index] ?? 0,
    playing,
    speed,
    target,
    seek,
    setSpeed,
    move: (move) => seek(target(move) ?? index),
    advance() {
      const next = stops[Math.min(last, index + 1)] ?? 0;
      if (index + 1 >= last || pausesAt?.(next)) setPlaying(false);
      onStep(next);
    },
    play: () => setPlaying(true),
    toggle() {
      if (!playing && index === last) onStep(stops[0] ?? 0);
      setPlaying(!playing);
    },
  };
}

/** While playing, stays on each step long enough to read its sentence. */
export function useAutoAdvance({ playing, speed, step, advance }: Player, letters: number): void {
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new step restarts the clock.
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(advance, (700 + 26 * letters) / speed);
    return () => clearTimeout(timer);
  }, [playing, speed, step, letters]);
}
