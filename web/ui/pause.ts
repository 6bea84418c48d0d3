const PATIENCE_MS = 50;

/** For long work in the page, to call between its parts. It lets the page draw now and then, and never returns once the work is unwanted. */
export function pauser(
  onProgress: (share: number) => void,
  isWanted: () => boolean,
): (share: number) => Promise<void> | undefined {
  let last = performance.now();
  return (share) => {
    if (performance.now() < last + PATIENCE_MS) return undefined;
    if (isWanted()) onProgress(share);
    // A message, since a timer is slowed down in a tab that is not shown.
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(undefined);
    return new Promise((resolve) => {
      port1.onmessage = () => {
        port1.close();
        last = performance.now();
        if (isWanted()) resolve();
      };
    });
  };
}
