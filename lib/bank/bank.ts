// A question bank: many variants of each kind, with their pictures, for a course platform to deal out and mark.
import {
  type Catalogue,
  isChallenge,
  isTask,
  type KindId,
  type Question,
} from '../exercise/index.ts';
import { fail, quote } from '../text/index.ts';

export const [USUAL_VARIANTS, MAX_VARIANTS] = [20, 200];

export interface Still {
  readonly svg: string;
  readonly width: number;
  readonly height: number;
}

export interface Stills {
  readonly question?: Still | undefined;
  /** The last of the steps that explain the answer. */
  readonly answer?: Still | undefined;
}

/** Pictures are the app's to draw, so whoever makes a bank brings this. */
export type Illustrate = (question: Question) => Promise<Stills>;

export interface Variant extends Question {
  readonly stills: Stills;
}

/** The variants of each kind. A quiz takes one from each. */
export type Bank = readonly (readonly Variant[])[];

export interface Order {
  readonly seed: string;
  readonly kinds: readonly KindId[];
  readonly variants: number;
}

export function parseVariants(text: string): number {
  const variants = /^\s*\d+\s*$/.test(text) ? Number(text) : 0;
  return variants >= 1 && variants <= MAX_VARIANTS
    ? variants
    : fail(undefined, `expected from 1 to ${MAX_VARIANTS} variants, not ${quote(text)}`);
}

/** `onProgress` is told a share from 0 to 1, and may make it pause. */
export async function makeBank(
  { seed, kinds, variants }: Order,
  catalogue: Catalogue,
  illustrate: Illustrate,
  onProgress?: (share: number) => unknown,
): Promise<Bank> {
  const challenge = kinds.find(isChallenge);
  if (challenge)
    fail(
      undefined,
      `a platform cannot run a student's lines, so ${quote(challenge)} cannot be in a question bank`,
    );
  const bank: Variant[][] = kinds.map(() => []);
  for (const [at, kind] of kinds.entries()) {
    for (let number = 1; number <= variants; number++) {
      const question = await catalogue.make(seed, { kind, number });
      if (!isTask(question)) bank[at]?.push({ ...question, stills: await illustrate(question) });
      await onProgress?.((at + number / variants) / kinds.length);
    }
  }
  return bank;
}

/** Letters, digits and hyphens only, so it can name a file or an XML element's ident. */
export const stemOf = ({ id }: Question): string => id.replace(':', '-');
