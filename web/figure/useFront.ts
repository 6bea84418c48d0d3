import { useState } from 'react';

/**
 * Which of two machines is in front: the one that the reader chose, or else the last that had
 * something to do while the other waited.
 */
export function useFront(
  step: number | undefined,
  waiting: readonly (boolean | undefined)[],
): [front: number, choose: (side: number) => void] {
  const [choice, setChoice] = useState({ side: 0, step });
  const side = choice.step !== step && waiting[choice.side] ? 1 - choice.side : choice.side;
  if (choice.step !== step && waiting.length > 1) setChoice({ side, step });
  return [waiting.length > 1 ? side : 0, (chosen) => setChoice({ side: chosen, step })];
}
