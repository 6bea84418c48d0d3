// Numbers in sentences.

/** Making a format takes far longer than using one, so each is made once, and only if needed. */
function formatter(options?: Intl.NumberFormatOptions): (value: number | bigint) => string {
  let format: Intl.NumberFormat | undefined;
  return (value) => {
    format ??= new Intl.NumberFormat('en', options);
    return format.format(value);
  };
}

export const number = formatter();
/** `12K`. */
export const compact = formatter({ notation: 'compact' });
const whole = formatter({ maximumFractionDigits: 0 });

const byFigures = new Map<number, (value: number) => string>();

/** That many significant figures, or from 100 up all those before the point. */
export function rounded(value: number, figures = 3): string {
  if (Math.abs(value) >= 100) return whole(value);
  const format = byFigures.get(figures) ?? formatter({ maximumSignificantDigits: figures });
  byFigures.set(figures, format);
  return format(value);
}

/** `1 page`, `1,024 pages`. */
export function count(value: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${number(value)} ${Number(value) === 1 ? noun : plural}`;
}

/** `frame 8`, `frames 8 to 11`. */
export const frameRange = (first: number, frames: number): string =>
  frames === 1 ? `frame ${first}` : `frames ${first} to ${first + frames - 1}`;

export const hex = (value: bigint | number): string => `0x${value.toString(16)}`;

/** Nanoseconds to three figures, in the largest unit that fits: `850 ns`, `5.07 ms`, `284 s`. */
export function duration(ns: number): string {
  const power = [3, 2, 1].find((it) => ns >= 1000 ** it) ?? 0;
  const value = ns / 1000 ** power;
  return `${rounded(value)} ${['ns', 'µs', 'ms', 's'][power]}`;
}

const ORDINAL_ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

/** `1st`, `22nd`. */
export function ordinal(value: number): string {
  return `${number(value)}${ORDINAL_ENDINGS[new Intl.PluralRules('en', { type: 'ordinal' }).select(value)] ?? 'th'}`;
}

export function bytes(size: number): string {
  if (size > 0 && size < 1024) return count(Math.round(size), 'byte');
  const power = [4, 3, 2, 1].find((it) => size >= 1024 ** it) ?? 1;
  return `${rounded(size / 1024 ** power)} ${['KiB', 'MiB', 'GiB', 'TiB'][power - 1]}`;
}
