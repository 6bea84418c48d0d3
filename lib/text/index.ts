// Users' text: decoding it, saying what is wrong with it, and writing numbers, sentences and tables.

export { oneOf, refuseName, wordsOf } from './choices.ts';
export { type CsvRecord, formatCsv } from './csv.ts';
export { decoderFor, decodeText, readText } from './decode.ts';
export {
  MAX_TEXT_BYTES,
  MAX_TEXT_LENGTH,
  normaliseLines,
  splitLines,
  TEXT_TOO_LONG,
} from './lines.ts';
export { code, filePage, letter, type Phrase, type Piece, plainText, say, who } from './phrase.ts';
export { columns, wrapLines } from './plain-text.ts';
export {
  bySide,
  didYouMean,
  fail,
  formatProblem,
  InputError,
  listOf,
  MAX_PROBLEMS,
  onSide,
  type Place,
  type Problem,
  printable,
  quote,
  relayed,
  startOfLine,
} from './problem.ts';
export {
  bytes,
  compact,
  count,
  duration,
  frameRange,
  hex,
  number,
  ordinal,
  rounded,
} from './wording.ts';
