// Makes web/fonts/ from the Fontsource packages: only the letters and weights in use, and how wide
// each letter is, so that a picture can be laid out without a page. Run it after changing these.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { range } from 'd3-array';
import { create, type Font } from 'fontkit';
import subsetFont from 'subset-font';
import { main } from './lib/run.ts';

const ASCII = String.fromCharCode(...range(32, 127));
const LATIN_1 = String.fromCharCode(...range(160, 256));
const MARKS = '–—‘’“”…−↑↓›';
const FONTS = [
  { file: 'text', family: 'inter', letters: ASCII + LATIN_1 + MARKS },
  { file: 'mono', family: 'jetbrains-mono', letters: `${ASCII}…·µ×` },
];

const folderOf = (family: string): string => `node_modules/@fontsource-variable/${family}`;
const sourceOf = (family: string): Buffer =>
  readFileSync(`${folderOf(family)}/files/${family}-latin-wght-normal.woff2`);

/** In thousandths of the font's size. */
async function widthsAt(wght: number): Promise<Record<string, number>> {
  const letters = `${ASCII}${MARKS}·µ×`;
  const fixed = await subsetFont(sourceOf('inter'), letters, {
    targetFormat: 'sfnt',
    variationAxes: { wght },
  });
  const font = create(fixed) as Font;
  const widthOf = (letter: string): number =>
    font.glyphForCodePoint(letter.charCodeAt(0)).advanceWidth;
  return Object.fromEntries(
    [...letters].map((it) => [it, Math.ceil((1000 * widthOf(it)) / font.unitsPerEm)]),
  );
}

await main(async () => {
  for (const { file, family, letters } of FONTS) {
    const options = {
      targetFormat: 'woff2',
      variationAxes: { wght: { min: 400, max: 700 } },
      noLayoutClosure: true,
    } as const;
    writeFileSync(`web/fonts/${file}.woff2`, await subsetFont(sourceOf(family), letters, options));
    copyFileSync(`${folderOf(family)}/LICENSE`, `web/fonts/${file}-licence.txt`);
  }
  writeFileSync(
    'web/fonts/widths.json',
    `${JSON.stringify({ text: await widthsAt(400), bold: await widthsAt(650) })}\n`,
  );
});
