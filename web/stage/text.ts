// How wide text is in the app's own fonts, so that layout needs no page.
import WIDTHS from '../fonts/widths.json';

export type Face = 'text' | 'bold' | 'mono';

const MONO = 600;
/** Whatever the fonts lack comes from the system's, and may be square. */
const unknown = (letter: string): number => (letter < '\u0530' ? 720 : 1000);

export function faceOf(className = ''): Face {
  if (/\bmono\b/.test(className)) return 'mono';
  return /\b(strong|title|value)\b/.test(className) ? 'bold' : 'text';
}

export function textWidth(text: string, size: number, face: Face = 'mono'): number {
  const known: Record<string, number> | undefined = face === 'mono' ? undefined : WIDTHS[face];
  let width = 0;
  for (const letter of text)
    width += known?.[letter] ?? (letter <= '~' || letter === '…' ? MONO : unknown(letter));
  return (width * size) / 1000;
}

/** Shortens text from the middle, since names tend to differ at their ends. */
export function fitText(text: string, width: number, size: number, face?: Face): string {
  const fits = (it: string): boolean => textWidth(it, size, face) <= width + 1e-6;
  if (!text || fits(text)) return text;
  const letters = [...text];
  const keeping = (kept: number): string =>
    `${letters.slice(0, Math.ceil(kept / 2)).join('')}…${letters.slice(letters.length - Math.floor(kept / 2)).join('')}`;
  let kept = letters.length - 1;
  while (kept > 1 && !fits(keeping(kept))) kept--;
  return keeping(kept);
}

/** The first wording that fits, or else the last, cut short. */
export function wordingFor(
  choices: readonly string[],
  width: number,
  size: number,
  face?: Face,
): string {
  const fitting = choices.find((text) => textWidth(text, size, face) <= width);
  return fitting ?? fitText(choices.at(-1) ?? '', width, size, face);
}
