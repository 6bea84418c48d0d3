// Every kind of exercise. Links and saved answers name them, so a kind is never renamed.
import type { Kind } from './kind.ts';
import { accessTime } from './kinds/access-time.ts';
import { buddy } from './kinds/buddy.ts';
import { copy } from './kinds/copy.ts';
import { evict } from './kinds/evict.ts';
import { faults } from './kinds/faults.ts';
import { fields } from './kinds/fields.ts';
import { mmap } from './kinds/mmap.ts';
import { pss } from './kinds/pss.ts';
import { replacement } from './kinds/replacement.ts';
import { segments } from './kinds/segments.ts';
import { tableSize } from './kinds/table-size.ts';
import { tlb } from './kinds/tlb.ts';
import { translate } from './kinds/translate.ts';
import { visits } from './kinds/visits.ts';
import { vmas } from './kinds/vmas.ts';
import { workingSet } from './kinds/working-set.ts';

export const KINDS = {
  ...{ translate, faults, copy, visits, mmap, evict, segments, fields },
  'table-size': tableSize,
  tlb,
  'access-time': accessTime,
  replacement,
  'working-set': workingSet,
  ...{ pss, vmas, buddy },
} satisfies Record<string, Kind>;
export type BuiltInId = keyof typeof KINDS;
export const KIND_IDS = Object.keys(KINDS) as BuiltInId[];

/** An instructor's question goes by the id in its file, and a challenge by its lesson's. */
export type KindId = BuiltInId | `own:${string}` | `challenge:${string}`;

export const isBuiltIn = (kind: KindId): kind is BuiltInId => Object.hasOwn(KINDS, kind);
export const isChallenge = (kind: string): boolean => kind.startsWith('challenge:');

/** What `all` means. A new kind must stay out of it, or homework already set would change. */
export const ALL: readonly KindId[] = ['translate', 'faults', 'copy', 'visits', 'mmap', 'evict'];
