// A number as prose writes it, and whether a value would be written that way.

const WORDS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const NAMED = new Map([
  ...WORDS.map((word, value): [string, number] => [word, value]),
  ...Object.entries({ no: 0, none: 0, nothing: 0, once: 1, twice: 2, both: 2 }),
]);

/** Times are asked for in nanoseconds, sizes in bytes, and percentages as fractions. */
const UNITS = new Map(
  Object.entries({
    ns: 1,
    µs: 1e3,
    us: 1e3,
    ms: 1e6,
    s: 1e9,
    KiB: 2 ** 10,
    MiB: 2 ** 20,
    GiB: 2 ** 30,
    '%': 0.01,
    million: 1e6,
  }),
);

export interface Figure {
  readonly number: number;
  /** What it counts, as a multiple of the value's unit. */
  readonly scale: number;
  /** The worth of its last digit, and of its last that is not 0. */
  readonly digit: number;
  readonly significant: number;
}

/** The first number in a text, in digits or else as a word. */
export function readFigure(text: string): Figure | undefined {
  const [, hex, whole, decimals = '', unit = ''] =
    /\b(?:(0x[\da-f]+)|(\d+(?:,\d{3})*)(?:\.(\d+))?)\s*([\p{L}%]*)/iu.exec(text) ?? [];
  const exact = { scale: 1, digit: 1, significant: 1 };
  if (hex) return { ...exact, number: Number(hex) };
  if (whole === undefined) {
    const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
    const number = words.map((word) => NAMED.get(word)).find((it) => it !== undefined);
    return number === undefined ? undefined : { ...exact, number };
  }
  const digits = whole.replaceAll(',', '');
  const digit = 10 ** -decimals.length;
  const zeros = decimals || digits === '0' ? 0 : (/0*$/.exec(digits)?.[0].length ?? 0);
  return {
    number: Number(`${digits}.${decimals}`),
    scale: UNITS.get(unit) ?? 1,
    digit,
    significant: digit * 10 ** zeros,
  };
}

export function roundsTo(value: number, figure: Figure, roughly: boolean): boolean {
  const step = roughly ? figure.significant : figure.digit;
  return Math.abs(value / figure.scale - figure.number) <= step * 0.500001;
}
