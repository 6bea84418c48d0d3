// A padlock, in its holder's colour.

import type { Drawing } from '../../stage/drawing.tsx';
import type { Point } from '../../stage/scene.ts';

const BODY = 'M-8,-2h16v13h-16z';
const SHACKLE = 'M-5,-2v-4a5,5 0 0 1 10,0v4';
const OPEN_SHACKLE = 'M-5,-2v-6a5,5 0 0 1 10,0';

export function drawPadlock(
  drawing: Drawing,
  key: string,
  at: Point,
  pid: number | undefined,
  open = false,
): void {
  const traits = { pid: pid || undefined };
  drawing.path(`${key}:shackle`, at, open ? OPEN_SHACKLE : SHACKLE, 'rule heavy', traits);
  drawing.path(key, at, BODY, 'filled', traits);
}
