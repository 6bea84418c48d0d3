// The HTML that puts a figure on a page. Users' text is escaped wherever it goes.
import { normaliseLines } from '../text/index.ts';
import { type Attributes, entriesOf } from './setup.ts';

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function elementHtml({ scenario, ...attributes }: Attributes): string {
  const written = entriesOf(attributes).map(([name, value]) => ` ${name}="${escapeHtml(value)}"`);
  // A blank line would end the HTML block if this were pasted into Markdown.
  const lines = normaliseLines(escapeHtml(scenario?.trimEnd() ?? '')).replace(
    /\n(?=[^\S\n]*\n)/g,
    '&#10;',
  );
  return `<mm-scope${written.join('')}>${scenario === undefined ? '' : `\n${lines}\n`}</mm-scope>`;
}

/** Whether this is a page that `standalonePage` wrote, in this release or an earlier one. */
export const isStandalonePage = (text: string): boolean =>
  text.startsWith('<!doctype html>\n<html lang="en">\n') &&
  text.includes('</style>\n<main>\n<mm-scope') &&
  text.includes('</mm-scope>\n</main>\n<script>') &&
  text.endsWith('</script>\n</html>\n');

/** One page that needs nothing else. `script` is mmscope.js, which the build makes safe to inline. */
export function standalonePage(title: string, attributes: Attributes, script: string): string {
  const scheme =
    attributes.theme === 'light' || attributes.theme === 'dark' ? attributes.theme : 'light dark';
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>:root { color-scheme: ${scheme} } body { max-width: 1500px; margin: auto; padding: 1vw }</style>
<main>
${elementHtml({ ...attributes, keys: 'page' })}
</main>
<script>${script}</script>
</html>
`;
}
