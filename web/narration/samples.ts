// What is said of the accesses between two `sample` lines.
import { count, duration } from '../../lib/text/index.ts';
import { labelOf, type Outline, type Stretch, stretchesOf } from '../../lib/timeline/index.ts';

export function faultsIn({ accesses, faults, majorFaults }: Stretch): string {
  const kinds = [
    faults > majorFaults && count(faults - majorFaults, 'minor fault'),
    majorFaults > 0 && count(majorFaults, 'major fault'),
  ];
  return `${count(accesses, 'access', 'accesses')}, with ${kinds.filter(Boolean).join(' and ') || 'no fault'}`;
}

/** For the step that ends a stretch. Only the whole run knows what that cost. */
export function measuredAt(
  { samples, commandEnds }: Outline,
  step: number | undefined,
): string | undefined {
  const stretch = stretchesOf(samples).find(({ command }) => commandEnds[command] === step);
  if (!stretch) return undefined;
  const subject = stretch.accesses > 1 ? 'On average, an access' : 'It';
  return `“${labelOf(stretch)}” is measured: ${faultsIn(stretch)}. ${subject} took ${duration(Math.round(stretch.nsEach))}.`;
}
