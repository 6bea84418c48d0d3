// Tells a site's service worker which files to keep. A browser updates when that list changes.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';

const WORKER = 'sw.js';
const EARLIER_LIST = /^const SITE_FILES = .*\n/;

function entryOf(site: string, path: string): { url: string; revision: string | null } {
  const url = path.split(sep).map(encodeURIComponent).join('/');
  // An asset's name holds its hash already, and is the key by which every version finds it.
  if (url.startsWith('assets/')) return { url, revision: null };
  const hash = createHash('sha256').update(readFileSync(join(site, path)));
  return { url, revision: hash.digest('hex').slice(0, 16) };
}

export function listFilesInWorker(site: string): void {
  const entries = readdirSync(site, { recursive: true, encoding: 'utf8' })
    .filter((path) => path !== WORKER && statSync(join(site, path)).isFile())
    .sort()
    .map((path) => entryOf(site, path));
  const code = readFileSync(join(site, WORKER), 'utf8').replace(EARLIER_LIST, '');
  writeFileSync(join(site, WORKER), `const SITE_FILES = ${JSON.stringify(entries)};\n${code}`);
}
