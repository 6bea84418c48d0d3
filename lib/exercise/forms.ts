// The forms that an answer can take, and the many ways in which a student may type each.
import { count, hex, listOf, number } from '../text/index.ts';
import { upTo } from './random.ts';

export const MAX_ANSWER_LENGTH = 100;

/** How a quiz platform, which cannot run `read`, is to mark one answer. */
export type Rule =
  | { readonly number: number; readonly within: number }
  /** In any letter case. The first is the one to show. */
  | { readonly spellings: readonly string[] }
  | { readonly choices: readonly string[]; readonly right: string };

/** An answer in several parts: one under each label, or with `columns` a table of them. */
export interface Grid {
  readonly rows: readonly string[];
  readonly columns?: readonly string[];
  /** A row after a row. */
  readonly cells: readonly Form[];
}

export interface Form {
  /** What to type. It never depends on the right answer. */
  readonly hint: string;
  /** The one spelling by which answers are compared; nothing if the text is not of this form. */
  read(text: string): string | undefined;
  rule(answer: string): Rule;
  readonly grid?: Grid;
}

/** Whatever is too long to be saved is of no form. */
const tidy = (text: string): string =>
  (text.length > MAX_ANSWER_LENGTH ? '' : text)
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('`', '')
    .trim()
    .replace(/\.$/, '');

export const ADDRESS: Form = {
  hint: 'Give an address in hexadecimal, with or without 0x.',
  read(text) {
    const [, digits] = /^(?:0[x×])?([\da-f]+)h?$/.exec(tidy(text).replace(/[\s,_]/g, '')) ?? [];
    return digits && hex(BigInt(`0x${digits}`));
  },
  rule(answer) {
    const digits = answer.slice(2);
    const padded = [0, 1, 2, 3, 4].map((zeros) => '0'.repeat(zeros) + digits);
    const widths = [...new Set([...padded, digits.padStart(8, '0'), digits.padStart(16, '0')])];
    return { spellings: widths.flatMap((it) => [`0x${it}`, it]) };
  },
};

export const HEXADECIMAL: Form = {
  ...ADDRESS,
  hint: 'Give it in hexadecimal, with or without 0x.',
};

const exactly = (answer: string): Rule => ({ number: Number(answer), within: 0 });

export const NUMBER: Form = {
  hint: 'Give a whole number, in digits.',
  read(text) {
    const [, digits] =
      /^(\d+|\d{1,3}(?:[, ]\d{3})+)\s*(?:(?:page )?faults?|vmas?|visits?)?$/.exec(tidy(text)) ?? [];
    return digits && String(BigInt(digits.replace(/\D/g, '')));
  },
  rule: exactly,
};

/** In decimal, with that many places. Its `unit` may follow it, but no other. */
export function amount(unit = '', places = 0): Form {
  const size =
    places > 0 ? `a number, rounded to ${count(places, 'decimal place')}` : 'a whole number';
  return {
    hint: `Give ${size}${unit && `, in ${unit}`}.`,
    read(text) {
      const [, sign, digits, fraction = '', word = ''] =
        /^([-−]?)(\d+|\d{1,3}(?:[, ]\d{3})+)(\.\d+)?\s*(\p{L}*)$/u.exec(tidy(text)) ?? [];
      const fits = [word, `${word}s`].includes(unit.toLowerCase()) || word === '';
      if (!digits || !fits || (places === 0 && /[1-9]/.test(fraction))) return undefined;
      return spellAmount(Number(`${sign && '-'}${digits.replace(/\D/g, '')}${fraction}`), places);
    },
    rule: (answer) => ({ number: Number(answer), within: places && 0.5 / 10 ** places }),
  };
}

export const spellAmount = (value: number, places = 0): string =>
  value.toLocaleString('en', {
    useGrouping: false,
    maximumFractionDigits: places,
    signDisplay: 'negative',
  });

/** One of some words, or its first letter. */
export function oneWordOf(words: readonly string[]): Form {
  return {
    hint: `Say ${listOf(words.map((it) => `"${it}"`))}.`,
    read: (text) => words.find((word) => tidy(text) === word || tidy(text) === word[0]),
    rule: (right) => ({ choices: words, right }),
  };
}

export const ADDRESS_OR_FAULT: Form = {
  hint: 'Give it in decimal, or say "fault".',
  read(text) {
    if (/^(f|(seg(mentation)?)? ?fault|violation|invalid)$/.test(tidy(text))) return 'fault';
    return /^0x[\da-f]+$/.test(tidy(text)) ? String(BigInt(tidy(text))) : amount().read(text);
  },
  rule: (answer) => ({
    spellings:
      answer === 'fault'
        ? [answer, 'segfault', 'segmentation fault']
        : [...new Set([answer, number(Number(answer)), hex(Number(answer))])],
  }),
};

/** Some pages, each of one digit, in any order. */
export const SOME_PAGES: Form = {
  hint: 'List the pages from the lowest up, with commas between them.',
  read(text) {
    const [, list] = /^[{[(]?([\d, ]+)[}\])]?$/.exec(tidy(text)) ?? [];
    return [...new Set(list?.match(/\d/g))].sort().join() || undefined;
  },
  rule: (answer) => ({
    spellings: [...new Set([',', ', ', ' '].map((it) => answer.replaceAll(',', it)))],
  }),
};

export const WORDS: Form = {
  hint: '',
  read: (text) => tidy(text).replace(/[\s,;]+/g, ',') || undefined,
  rule: (answer) => ({
    spellings: [...new Set([' ', ', ', ','].map((it) => answer.replaceAll(',', it)))],
  }),
};

/** The parts of an answer to a grid. A page joins them with semicolons, and the key with spaces. */
export const partsOf = (text: string): string[] =>
  text.includes(';') ? text.split(';') : text.trim().split(/\s+/);

export function gridOf(grid: Grid, hint: string): Form {
  return {
    hint,
    grid,
    read(text) {
      const parts = (grid.cells.length > 1 ? partsOf(text) : [text]).map((part, at) =>
        grid.cells[at]?.read(part),
      );
      const whole = text.length <= MAX_ANSWER_LENGTH && parts.length === grid.cells.length;
      return whole && parts.every(Boolean) ? parts.join(' ') : undefined;
    },
    rule: (answer) => ({ spellings: [answer] }),
  };
}

export const labelled = (
  cells: readonly (readonly [label: string, form: Form])[],
  hint: string,
): Form =>
  gridOf({ rows: cells.map(([label]) => label), cells: cells.map(([, form]) => form) }, hint);

export const spellNames = (names: readonly string[]): string =>
  [...new Set(names)].sort().join(', ') || 'nobody';

/** Any number of these names, in any order. */
export function someOf(names: readonly string[]): Form {
  return {
    hint: `Name any of ${listOf(names, 'and')}, or say "nobody".`,
    read(text) {
      if (/^(nobody|none|no[ -]?one)$/.test(tidy(text))) return spellNames([]);
      const words = (tidy(text).match(/[^\s,;&+]+/g) ?? []).filter((word) => word !== 'and');
      const known = words.length > 0 && words.every((word) => names.includes(word));
      return known ? spellNames(words) : undefined;
    },
    rule(right) {
      const groups = upTo(2 ** names.length).map((bits) =>
        names.filter((_, at) => (bits >> at) & 1),
      );
      return { choices: groups.sort((a, b) => a.length - b.length).map(spellNames), right };
    },
  };
}

/** One of these pages, each written as `name[index]`. */
export function onePageOf(pages: readonly string[]): Form {
  return {
    hint: 'Name one page of the list, as name[number].',
    read(text) {
      const [, name, index] =
        /^([a-z]+)[[(]?(\d+)[\])]?$/.exec(tidy(text).replace(/\s/g, '')) ?? [];
      return pages.find((page) => page === `${name}[${Number(index)}]`);
    },
    rule: (right) => ({ choices: pages, right }),
  };
}
