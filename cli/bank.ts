// `mmscope exercises --bank`.
import { writeFileSync } from 'node:fs';
import {
  BANK_FORMATS,
  type BankFormat,
  type Illustrate,
  makeBank,
  parseVariants,
  USUAL_VARIANTS,
} from '../lib/bank/index.ts';
import type { Catalogue, Homework } from '../lib/exercise/index.ts';
import { count, printable } from '../lib/text/index.ts';
import { fileError, UsageError } from './input.ts';

export interface BankOptions {
  readonly bank?: BankFormat;
  readonly variants?: string;
  readonly output?: string;
  readonly force?: boolean;
}

/** The app's drawing code is built apart, and lies beside the command line's. */
async function loadIllustrator(): Promise<Illustrate> {
  const name = 'stills.js';
  return (await import(/* @vite-ignore */ new URL(name, import.meta.url).href)).illustrate;
}

export async function writeBank(
  format: BankFormat,
  { seed, kinds }: Homework,
  catalogue: Catalogue,
  options: BankOptions,
): Promise<void> {
  const { title, ending, write } = BANK_FORMATS[format];
  const { output, force } = options;
  if (!output) throw new UsageError(`--bank needs a file to write, such as -o bank.${ending}`);
  const variants =
    options.variants === undefined ? USUAL_VARIANTS : parseVariants(options.variants);
  const bytes = await write(
    await makeBank({ seed, kinds, variants }, catalogue, await loadIllustrator()),
  );
  try {
    writeFileSync(output, bytes, { flag: force ? 'w' : 'wx' });
  } catch (error) {
    throw fileError(output, error);
  }
  console.log(
    `${printable(output)}: ${count(variants, 'variant')} of ${count(kinds.length, 'kind')}, as ${title}`,
  );
}
