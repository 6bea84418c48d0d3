// Homework in an address. An instructor's own files travel in it, packed.
import {
  type Homework,
  type Request,
  type Sources,
  spellSources,
} from '../../../lib/exercise/index.ts';
import { packLink, unpackLink } from '../../../lib/link/index.ts';

export interface Linked extends Request {
  readonly questions?: string | undefined;
}

export function queryOf({ seed, kinds, count }: Homework, sources: Sources): string {
  const questions = spellSources(sources);
  return `seed=${encodeURIComponent(seed)}&kinds=${kinds.join()}&count=${count}${questions ? `&${packLink({ questions })}` : ''}`;
}

/** It also reads a frame's address, which has its own name for the kinds. */
export function linkedIn(query: string): Linked {
  const { seed, count, exercises, questions } = unpackLink(query).attributes;
  return {
    seed,
    count,
    questions,
    kinds: new URLSearchParams(query).getAll('kinds').at(-1) ?? exercises,
  };
}
