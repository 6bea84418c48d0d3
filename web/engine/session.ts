// The worker's side: compiles a scenario, traces it, and takes pictures of its steps.
import { CoreBlocked, CoreFull } from '../../wasm/src/core/core.ts';
import type { Outline } from '../../wasm/src/outline.ts';
import { InputError, type Problem } from '../../wasm/src/problem.ts';
import { compile, type Overrides } from '../../wasm/src/scenario/compile.ts';
import type { Settings } from '../../wasm/src/scenario/settings.ts';
import { Timeline } from '../../wasm/src/timeline.ts';
import { capturePicture } from './capture.ts';
import type { Lens, Picture } from './picture.ts';

export type Loaded =
  | {
      readonly kind: 'ready';
      readonly id: number;
      readonly outline: Outline;
      readonly settings: Settings;
    }
  | { readonly kind: 'invalid'; readonly problems: readonly Problem[] }
  | { readonly kind: 'cancelled' };

/** How long to trace before looking for a message that cancels the run. */
const SLICE_MS = 40;
const OPERATIONS_PER_CALL = 64;

export class Session {
  /** The last run that loaded stays viewable while the next is traced, and if that fails. */
  #current: { id: number; timeline: Timeline } | undefined;
  #latest = 0;

  async load(
    text: string,
    overrides: Overrides,
    onProgress: (steps: number) => void,
  ): Promise<Loaded> {
    const id = ++this.#latest;
    try {
      const program = compile(text, overrides);
      const timeline = await Timeline.start(program);
      let deadline = performance.now() + SLICE_MS;
      while (id === this.#latest && timeline.extend(OPERATIONS_PER_CALL)) {
        if (performance.now() < deadline) continue;
        onProgress(timeline.length);
        await new Promise((resolve) => setTimeout(resolve));
        deadline = performance.now() + SLICE_MS;
      }
      if (id !== this.#latest) return { kind: 'cancelled' };
      this.#current = { id, timeline };
      return { kind: 'ready', id, outline: timeline.outline(), settings: program.settings };
    } catch (error) {
      if (error instanceof InputError) return { kind: 'invalid', problems: error.problems };
      if (error instanceof CoreFull || error instanceof CoreBlocked)
        return { kind: 'invalid', problems: [{ message: error.message }] };
      throw error;
    }
  }

  cancel(): void {
    this.#latest++;
  }

  /** Nothing if that run has been replaced. */
  pictures(id: number, steps: readonly number[], lens: Lens): Picture[] {
    if (this.#current?.id !== id) return [];
    return this.#current.timeline.capture(steps, (step, machine) =>
      capturePicture(step, machine, lens),
    );
  }
}
