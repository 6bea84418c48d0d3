// The forms that an answer can take, and the many ways in which a student may type each.
import { hex, listOf } from '../text/index.ts';

export const MAX_ANSWER_LENGTH = 100;

export interface Form {
  /** What to type. It never depends on the right answer. */
  readonly hint: string;
  /** The one spelling by which answers are compared; nothing if the text is not of this form. */
  read(text: string): string | undefined;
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
};

export const NUMBER: Form = {
  hint: 'Give a whole number, in digits.',
  read(text) {
    const [, digits] =
      /^(\d+|\d{1,3}(?:[, ]\d{3})+)\s*(?:(?:page )?faults?|vmas?|visits?)?$/.exec(tidy(text)) ?? [];
    return digits && String(BigInt(digits.replace(/\D/g, '')));
  },
};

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
  };
}
