// The two fonts. They travel inside the script, so they need no request, and no font-src in a
// Content-Security-Policy. A shadow tree cannot declare a font, so they go to the document.
import mono from '../fonts/mono.woff2?inline';
import text from '../fonts/text.woff2?inline';

const FONTS = Object.entries({ 'mmscope text': text, 'mmscope mono': mono });
const WEIGHTS = '400 700';

export function addFonts(): void {
  for (const [family, url] of FONTS) {
    const bytes = Uint8Array.from(atob(url.slice(url.indexOf(',') + 1)), (it) => it.charCodeAt(0));
    document.fonts.add(new FontFace(family, bytes, { weight: WEIGHTS }));
  }
}

/** For a downloaded SVG. */
export const fontRules = (): string =>
  FONTS.map(
    ([family, url]) => `@font-face{font-family:"${family}";font-weight:${WEIGHTS};src:url(${url})}`,
  ).join('');
