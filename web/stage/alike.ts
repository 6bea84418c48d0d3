// Whether a shape would be drawn as it was before.

/** As deep as the wordings of a box's lines. Below that, records may lead round in a circle. */
const DEPTH = 5;
/** These are made anew at each step, and no drawing calls them. */
const UNDRAWN = ['facts', 'related'];

const isPlain = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || value?.constructor === Object;

/** Compares plain data. Where it cannot tell, the answer is no. */
export function alike(a: unknown, b: unknown, depth = DEPTH): boolean {
  if (a === b) return true;
  if (depth === 0 || !isPlain(a) || !isPlain(b)) return false;
  for (const key in a) {
    const [was, is] = [a[key], b[key]];
    if (was === is || (typeof was === 'function' && is && UNDRAWN.includes(key))) continue;
    if (!alike(was, is, depth - 1)) return false;
  }
  for (const key in b) if (!(key in a)) return false;
  return a.length === b.length;
}
