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
  /** The stop whose picture is shown. It differs from `index` on a cover, and while the picture is held. */
  readonly seen: number;
  /** The open questions whose answers this step would show. The picture is held at the first. */
  readonly passed: readonly Question[];
  /** The scenario line that is running. */
  readonly line: number;
  readonly questions: readonly Question[];
  readonly playing: boolean;
  readonly speed: number;
  /** Where a move would land; nothing if it would go nowhere. */
  target(move: Move): number | undefined;
  move(move: Move): void;
  seek(index: number): void;
  /** Gives up the `passed` questions. */
  skip(): void;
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
  /** Those that are neither answered nor skipped. Playing pauses at each. */
  readonly questions?: readonly Question[];
  onSkip?(questions: readonly Question[]): void;
  /** A step to show in place of the boot, whose picture is empty. */
  readonly cover?: number | undefined;
}

/** The step to note in an address. A held picture's is its question's, or a reload would show the answer. */
export const placeOf = ({ passed, step }: Player): number => passed[0]?.first ?? step;

const NO_QUESTIONS: readonly Question[] = [];

export function usePlayer(options: PlayerOptions): Player {
  const { outline, stops, step, onStep, questions = NO_QUESTIONS, onSkip, cover } = options;
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const index = stopIndex(stops, step);
  const last = stops.length - 1;
  const place = stops[index] ?? 0;
  // A link opens at its own step, which whoever gave it wants seen. The questions before that were never put.
  const [earliest, setEarliest] = useState(place);
  if (place < earliest) setEarliest(place);
  const passed = questions.filter((it) => earliest <= it.first && it.first < place);
  const held = passed.length > 0;
  const pictured = passed[0]?.first ?? (place || (cover ?? 0));
  const seen = stopIndex(stops, pictured);
  const [shown, setShown] = useState<{ outline: Outline; pictured: number; line: number }>();
  const ending = outline.commandLines[commandAt(outline, pictured)] ?? 0;
  const line = shown?.outline === outline && shown.pictured === pictured ? shown.line : ending;
  const skip = (): void => onSkip?.(passed);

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
    if (held && move === 'next') return index;
    if (held && move.startsWith('previous')) return seen;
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
    seen,
    passed,
    skip,
    showLine(own = ending) {
      if (own !== line) setShown({ outline, pictured, line: own });
    },
    playing,
    speed,
    target,
    seek,
    setSpeed,
    move: (move) => (held && move === 'next' ? skip() : seek(target(move) ?? index)),
    advance() {
      const next = stops[Math.min(last, index + 1)] ?? 0;
      if (
        index + 1 >= last ||
        questions.some(({ first, last: end }) => first <= next && next <= end)
      )
        setPlaying(false);
      onStep(next);
    },
    play: () => setPlaying(true),
    toggle() {
      if (held) skip();
      else if (!playing && index === last) onStep(stops[0] ?? 0);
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
