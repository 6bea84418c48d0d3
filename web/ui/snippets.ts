// What the Share and Embed dialogs give to copy.
import { looksLikeLesson } from '../../lib/lesson/index.ts';
import type { Attributes } from '../../lib/link/index.ts';
import { elementHtml, escapeHtml, packLink } from '../../lib/link/index.ts';

/** A file that lies beside the app, wherever that is hosted. */
export const siteUrl = (file: string): string => new URL(file, location.href).href;

export function shareUrl({ lesson, ...attributes }: Attributes): string {
  const page = looksLikeLesson(attributes.scenario ?? '') ? 'open' : 'playground';
  return siteUrl(`#/${lesson ? `lessons/${lesson}` : page}?${packLink(attributes)}`);
}

export const frameUrl = (attributes: Attributes): string =>
  siteUrl(`embed.html#${packLink(attributes)}`);

/** The `div` makes Markdown and its relatives leave the contents alone. */
export function elementSnippet(attributes: Attributes, script: string): string {
  return `<script src="${escapeHtml(script)}" defer></script>\n<div>${elementHtml(attributes)}</div>`;
}

/** Where scripts are stripped, the frame still works at the height given. */
export function frameSnippet(attributes: Attributes, title: string, height: number): string {
  return `<iframe src="${escapeHtml(frameUrl(attributes))}" title="${escapeHtml(title)}" width="100%" height="${height}" style="border: 0" loading="lazy"></iframe>
<script src="${escapeHtml(siteUrl('mmscope-frames.js'))}" defer></script>`;
}
