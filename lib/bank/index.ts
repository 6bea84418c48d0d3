// Question banks, for a course platform to import.
import type { Bank } from './bank.ts';
import { moodleXml } from './moodle.ts';
import { qtiPackage } from './qti.ts';

export {
  type Illustrate,
  MAX_VARIANTS,
  makeBank,
  parseVariants,
  type Still,
  type Stills,
  USUAL_VARIANTS,
} from './bank.ts';

export const BANK_FORMATS = {
  moodle: { title: 'Moodle XML', ending: 'xml', write: moodleXml },
  qti: { title: 'QTI 1.2, for Canvas', ending: 'zip', write: qtiPackage },
} satisfies Record<
  string,
  { title: string; ending: string; write(bank: Bank): Uint8Array | Promise<Uint8Array> }
>;

export type BankFormat = keyof typeof BANK_FORMATS;
