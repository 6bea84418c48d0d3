// Asks the browser to keep the site, once the page has fetched what it needs for itself.

/** A port of this computer serves one build today, and another or a different app tomorrow. */
const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function keepOffline(): void {
  // A frame is part of someone else's page, whose readers did not ask for the whole site.
  if (top !== self || THIS_COMPUTER.test(location.hostname)) return;
  // Only finished requests can be seen, so a slow connection needs a longer silence.
  const silenceMs = 1000 + performance.now();
  let timer: number | undefined;
  const requests = new PerformanceObserver(wait);
  function wait(): void {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      requests.disconnect();
      // Without HTTPS or storage the browser refuses, and the site then works online alone.
      register().catch(() => undefined);
    }, silenceMs);
  }
  requests.observe({ type: 'resource' });
  wait();
}

async function register(): Promise<void> {
  await navigator.serviceWorker.register('sw.js');
}
