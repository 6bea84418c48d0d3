import { useEffect, useState } from 'react';
import { commandAt, type Outline } from '../../../lib/timeline/index.ts';
import { lineJump, nextFault, stopIndex } from './stops.ts';

export const SPEEDS = [0.5, 1, 2, 4, 8];

export type Move =
  'first' | 'previousLine' | 'previous' | 'next' | 'nextLine' | 'nextFault' | 'last';

/** The steps from where an unanswered question is asked to where it is judged. */
export interface Question {
  readonly first: number;
  readonly last: number;
}

export interface Player {
  readonly outline: Outline;
  readonly stops: Uint32Array;
  readonly index: number;
  readonly step: number;
  /** The scenario line that is running. */
  readonly line: number;
  readonly questions: readonly Question[];
  readonly playing: boolean;
  readonly speed: number;
  /** Where a move would land; nothing if it would go nowhere. */
  target(move: Move): number | undefined;
  move(move: Move): void;
  seek(index: number): void;
  /** Where a leap forwards should land, so that no answer is seen before its question. */
  landing(from: number, to: number): number;
  /** For the figure, whose picture may know the line better than the outline does. */
  showLine(line: number | undefined): void;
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
  /** Playing pauses at each of these, and a leap into one lands at its start. */
  readonly questions?: readonly Question[];
}

export function usePlayer({ outline, stops, step, onStep, questions = [] }: PlayerOptions): Player {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const index = stopIndex(stops, step);
  const last = stops.length - 1;
  const place = stops[index] ?? 0;
  const [shown, setShown] = useState<{ outline: Outline; place: number; line: number }>();
  const ending = outline.commandLines[commandAt(outline, place)] ?? 0;
  const line = shown?.outline === outline && shown.place === place ? shown.line : ending;

  function landing(from: number, to: number): number {
    const [start = 0, end = 0] = [stops[from], stops[to]];
    const question = questions.find((it) => start < it.first && it.first < end && end <= it.last);
    return question ? stopIndex(stops, question.first) : to;
  }

  const destinations: Record<Move, () => number | undefined> = {
    first: () => 0,
    previousLine: () => lineJump(outline, stops, index, -1),
    previous: () => Math.max(0, index - 1),
    next: () => Math.min(last, index + 1),
    nextLine: () => landing(index, lineJump(outline, stops, index, 1)),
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
    step: place,
    line,
    questions,
    landing,
    showLine(own = ending) {
      if (own !== line) setShown({ outline, place, line: own });
    },
    playing,
    speed,
    target,
    seek,
    setSpeed,
    move: (move) => seek(target(move) ?? index),
    advance() {
      const next = stops[Math.min(last, index + 1)] ?? 0;
      if (index + 1 >= last || questions.some(({ first }) => first === next)) setPlaying(false);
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
