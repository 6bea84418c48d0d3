/** Work goes on for about this long at a time, so that a key or a frame hardly waits for it. */
const SLICE_MS = 3;

let sliceEnd = 0;

/**
 * For work that nobody waits for, to call between its parts. It uses a timer: Safari has no idle
 * callbacks, and Chromium holds them back for seconds while keys are being pressed.
 */
export async function giveWay(): Promise<void> {
  if (performance.now() < sliceEnd) return;
  await new Promise((resolve) => setTimeout(resolve));
  sliceEnd = performance.now() + SLICE_MS;
}
