// The stage's measures. Compact ones use abbreviations, so that two processes fit on a phone.

export interface Metrics {
  readonly compact: boolean;
  /** The column of row captions. */
  readonly gutter: number;
  /** From one page or frame to the next, and the space left between them. */
  readonly pitch: number;
  readonly gap: number;
  readonly padding: number;
  readonly processGap: number;
  readonly cardWidth: number;
  readonly chipWidth: number;
}

export const ROOMY: Metrics = {
  compact: false,
  gutter: 86,
  pitch: 72,
  gap: 5,
  padding: 7,
  processGap: 22,
  cardWidth: 176,
  chipWidth: 140,
};

export const COMPACT: Metrics = {
  compact: true,
  gutter: 20,
  pitch: 44,
  gap: 4,
  padding: 4,
  processGap: 8,
  cardWidth: 122,
  chipWidth: 116,
};

/** Generous for any system font, so that text measured with it never overflows. */
const LETTER_WIDTH = 0.61;

export const textWidth = (text: string, size: number): number =>
  [...text].length * size * LETTER_WIDTH;

/** Shortens text from the middle, since names tend to differ at their ends. */
export function fitText(text: string, width: number, size: number): string {
  const letters = [...text];
  const room = Math.max(2, Math.floor(width / (size * LETTER_WIDTH) + 1e-6));
  if (letters.length <= room) return text;
  const tail = Math.floor((room - 1) / 2);
  return `${letters.slice(0, room - 1 - tail).join('')}…${letters.slice(letters.length - tail).join('')}`;
}
