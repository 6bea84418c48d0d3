// The sentences that the first lessons can do without.
import { AREA_SENTENCES } from './areas.ts';
import { LIMIT_SENTENCES } from './limits.ts';
import { LOCK_SENTENCES } from './locks.ts';
import { MALLOC_SENTENCES } from './malloc.ts';
import { MODERN_SENTENCES } from './modern.ts';
import { OWNER_SENTENCES } from './owners.ts';
import { PAGING_SENTENCES } from './paging.ts';
import { PHYSICAL_SENTENCES } from './physical.ts';
import { PROCESS_SENTENCES } from './process.ts';
import { RECLAIM_SENTENCES } from './reclaim.ts';
import { REPLAY_SENTENCES } from './replays.ts';
import { RMAP_SENTENCES } from './rmap.ts';
import { TEACHING_SENTENCES } from './teaching.ts';

export const LATER_SENTENCES = {
  ...AREA_SENTENCES,
  ...LIMIT_SENTENCES,
  ...LOCK_SENTENCES,
  ...MALLOC_SENTENCES,
  ...MODERN_SENTENCES,
  ...OWNER_SENTENCES,
  ...PAGING_SENTENCES,
  ...RECLAIM_SENTENCES,
  ...PHYSICAL_SENTENCES,
  ...PROCESS_SENTENCES,
  ...REPLAY_SENTENCES,
  ...RMAP_SENTENCES,
  ...TEACHING_SENTENCES,
};
