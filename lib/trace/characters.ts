// The bytes that a trace is made of.

export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const HASH = 0x23;
export const COMMA = 0x2c;
export const ZERO = 0x30;
export const X = 0x78;
export const PAGE = 4096;

/** 1 for each of these characters. */
export function tableOf(characters: string): Uint8Array {
  const table = new Uint8Array(256);
  for (const character of characters) table[character.charCodeAt(0)] = 1;
  return table;
}

/**
 * With the quotes and brackets of a list, a no-break space in Latin-1 and in UTF-8, and the Ctrl-Z
 * that ends a DOS file.
 */
export const SEPARATOR = tableOf(' \t,;|"\'[](){}\xa0\xc2\x1a\f\v');
export const LACKEY_KIND = tableOf('ILSMilsm');

/** A hexadecimal digit's value, and 255 for anything else. */
export const DIGIT = Uint8Array.from({ length: 256 }, (_, byte) => {
  const value = Number.parseInt(String.fromCharCode(byte), 16);
  return Number.isNaN(value) ? 255 : value;
});

/** A "#" starts a comment, unless it is a spreadsheet's error, which stands where a value should. */
export const COMMENT = /#(?!N\/A|NAME\?|(?:DIV\/0|REF|VALUE|NUM|NULL)!).*/s;

/** How a line of Valgrind's own starts: `==PID==`, with the time too after --time-stamp=yes. */
export const VALGRINDS_OWN = /^\s*(==|--|\*\*)(?:[\d:.]+[^\S\r\n])?\d+\1/;

/** UTF-8's. Files that were joined have one at the start of each. */
export const hasByteOrderMark = (bytes: Uint8Array, at: number): boolean =>
  bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf;
