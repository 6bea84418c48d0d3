// Every kind of exercise. Links and saved answers name them, so a kind is never renamed.
import type { Kind } from './kind.ts';
import { copy } from './kinds/copy.ts';
import { evict } from './kinds/evict.ts';
import { faults } from './kinds/faults.ts';
import { mmap } from './kinds/mmap.ts';
import { translate } from './kinds/translate.ts';
import { visits } from './kinds/visits.ts';

export const KINDS = { translate, faults, copy, visits, mmap, evict } satisfies Record<
  string,
  Kind
>;
export type KindId = keyof typeof KINDS;
export const KIND_IDS = Object.keys(KINDS) as KindId[];

/** What `all` means. A new kind must stay out of it, or homework already set would change. */
export const ALL: readonly KindId[] = ['translate', 'faults', 'copy', 'visits', 'mmap', 'evict'];
