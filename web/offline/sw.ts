// The service worker. It keeps a copy of the site, and answers from it when the server cannot.
/// <reference lib="webworker" />
import { cacheNames, clientsClaim, type RouteHandlerCallbackOptions } from 'workbox-core';
import { PrecacheController, type PrecacheEntry } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { NetworkOnly } from 'workbox-strategies';

declare const self: ServiceWorkerGlobalScope;
/** The file's first line, which cli/site-files.ts writes. */
declare const SITE_FILES: PrecacheEntry[];

/** A connection that is silent for so long counts as none. */
const PATIENCE_S = 8;

/**
 * Some hosts answer for a missing file, or to a reader whose login has expired, with a page and
 * status 200. Kept as an asset, that page would break the app even online.
 */
function isFile({ url }: Request, { ok, headers }: Response): boolean {
  const isPage = headers.get('Content-Type')?.startsWith('text/html');
  return ok && (!isPage || new URL(url).pathname.endsWith('.html'));
}

const { scope } = self.registration;
const copy = new PrecacheController({
  fallbackToNetwork: false,
  plugins: [
    {
      cacheWillUpdate: async ({ request, response }) =>
        isFile(request, response) ? response : null,
    },
  ],
});
copy.addToCacheList(SITE_FILES);

function fileAt({ origin, pathname }: URL): string {
  const address = origin + pathname;
  return address === scope ? `${scope}index.html` : address;
}

const server = new NetworkOnly({
  networkTimeoutSeconds: PATIENCE_S,
  // Hosts let a browser reuse a file for minutes without asking whether it has changed.
  plugins: [
    { requestWillFetch: async ({ request }) => new Request(request, { cache: 'no-cache' }) },
  ],
});

/** Such a name holds a hash of the contents, so any version's copy will do. */
async function answerAsset({ request }: RouteHandlerCallbackOptions): Promise<Response> {
  const kept = await caches
    .match(request, { cacheName: cacheNames.precache, ignoreVary: true })
    .catch(() => undefined);
  return kept ?? fetch(request);
}

async function answerNamed(options: RouteHandlerCallbackOptions): Promise<Response> {
  const fresh = await server.handle(options).catch(() => Response.error());
  if (fresh.type !== 'error' && fresh.status < 500) return fresh;
  return (await copy.matchPrecache(fileAt(options.url))) ?? fresh;
}

/** An open tab may yet load parts of its own version, and a later worker may be filling the cache. */
async function dropOldVersions(event: ExtendableEvent): Promise<void> {
  const tabs = await self.clients.matchAll({ type: 'window' });
  const { installing, waiting } = self.registration;
  if (tabs.length === 0 && !installing && !waiting) await copy.activate(event);
}

self.addEventListener('install', (event) => {
  void copy.install(event);
  // Taking over disturbs no open tab, since the files of its version stay.
  void self.skipWaiting();
});
clientsClaim();

self.addEventListener('fetch', (event) => {
  if (event.request.mode === 'navigate') event.waitUntil(dropOldVersions(event));
});

// Whatever else lies beside the site is left to the browser.
registerRoute(({ url }) => url.href.startsWith(`${scope}assets/`), answerAsset);
registerRoute(({ url }) => copy.getCacheKeyForURL(fileAt(url)) !== undefined, answerNamed);
