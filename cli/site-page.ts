// The built site, and its page as it is when a folder of lessons lies beside it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FOLDER_META } from '../lib/lesson/index.ts';
import { escapeHtml } from '../lib/link/index.ts';

export const SITE = fileURLToPath(new URL('site', import.meta.url));

export function pageWithFolder(name: string, { live }: { live: boolean }): string {
  const meta = `<meta name="${FOLDER_META}" content="${escapeHtml(name)}"${live ? ' data-live' : ''} />`;
  return readFileSync(join(SITE, 'index.html'), 'utf8').replace('<title>', () => `${meta}<title>`);
}
