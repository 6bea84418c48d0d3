// What the map tells apart, in the order of the core's frame_class.
import { FRAME_CLASS, type FrameClass } from '../../../wasm/index.ts';

/** The tag is drawn in each frame once it is large enough, so that colour is not all. */
const NAMES: Record<FrameClass, [name: string, tag: string]> = {
  inactive_anon: ['inactive anon', 'a'],
  active_anon: ['active anon', 'A'],
  inactive_file: ['inactive file', 'f'],
  active_file: ['active file', 'F'],
  unevictable: ['locked', 'L'],
  code: ['mapped code', 'X'],
  io: ['disk busy', 'D'],
  kernel: ['kernel', 'K'],
  free: ['free', ''],
};

export const CLASSES = (Object.keys(FRAME_CLASS) as FrameClass[]).map((id) => ({
  id,
  name: NAMES[id][0],
  tag: NAMES[id][1],
}));

export function countClasses(map: Uint8Array): Uint32Array {
  const counts = new Uint32Array(CLASSES.length);
  for (const index of map) counts[index] = (counts[index] ?? 0) + 1;
  return counts;
}
