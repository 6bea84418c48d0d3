// A byte for every frame of RAM.
import type { Tracepoint } from '../../engine/snapshot.ts';

export interface FramesCapture {
  /** Each frame's place in FRAME_CLASS, once it has arrived. */
  readonly frameMap?: Uint8Array;
}

export default ({ machine }: Tracepoint): FramesCapture => ({ frameMap: machine.frameClasses() });
