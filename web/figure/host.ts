// How a figure gets on with whatever holds it: the app, or someone else's page.
import { createContext } from 'react';
import type { Problem } from '../../lib/text/index.ts';
import type { ScoreDetail } from './host-api.ts';
import type { Player } from './player/usePlayer.ts';

export interface Host {
  /** Where to listen for keys. Inside an element, the page's own keys are left to it. */
  readonly keyboard: Document | HTMLElement;
  /** After each change. The sentence comes once the picture has caught up with the player. */
  onChange(player: Player, sentence: string | undefined): void;
  /** A lesson's challenge has taken the place of its figure. */
  onChallenge?(player: Player): void;
  onProblems?(problems: readonly Problem[]): void;
  /** Exercises are ready. Homework gives the way to load saved answers into it. */
  onExercises?(load?: (state: unknown) => void): void;
  /** A benchmark's page is there, though its runs have only begun. */
  onBenchmark?(): void;
  onScore?(score: ScoreDetail): void;
}

export const HostContext = createContext<Host>({ keyboard: document, onChange() {} });
