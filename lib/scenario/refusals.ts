// Why a call failed, for each reason that the core gives.
import type { Refusal } from '../../wasm/index.ts';

const ALLOW_IT = '"set overcommit always" would allow it';

/** Those that a setting causes, and that a report therefore spells out. */
export const isOvercommit = (refusal: Refusal): boolean =>
  refusal === 'over_total_memory' || refusal === 'over_commit_limit';

export const REFUSALS: Record<Refusal, string> = {
  no_memory: 'no frame is free',
  zero_length: 'its length is zero',
  misaligned: 'the address or offset is not a multiple of 4096',
  outside_address_space: 'the range lies outside the address space',
  wrong_colour: 'the address and the offset have different cache colours',
  page_zero: 'only root may map page 0, so that null pointers fault',
  no_gap: 'no gap in the address space is that large',
  too_many_vmas: 'the process already has as many VMAs as max_map_count allows',
  not_mapped: 'part of the range is not mapped, or lies beyond the end of its file',
  stopped_at_gap: 'it met a gap between VMAs; what it changed before that stays',
  skipped_gap: 'part of the range is not mapped, though the rest took the advice',
  spans_vmas: 'the range does not lie in one VMA',
  overlaps_source: 'the target overlaps the source',
  not_shared: 'it needs a shared mapping',
  not_one_mapping: 'the range does not lie in one mapping',
  offset_too_large: 'the offset is too large',
  locked: 'part of the range is locked',
  unreadable: 'part of the range cannot be read',
  nozero_file: 'MAP_NOZERO is only for anonymous memory',
  heap_blocked: 'the heap would run into another mapping',
  not_root: 'only uid 0 may become another user',
  may_not_trace: 'this process may not look inside that one',
  no_process: 'it was killed for memory, or a fork or spawn failed',
  no_frames_given: 'it needs at least one frame',
  over_total_memory: `it asks for more than RAM and swap together, which Linux refuses by default; ${ALLOW_IT}`,
  over_commit_limit: `the memory promised to all processes would reach the commit limit; ${ALLOW_IT}`,
  not_anonymous: 'that is only for private anonymous memory',
  heap_in_use: 'a heap can be moved only while it is empty',
  not_a_block: 'that is no block in use; glibc would abort, or corrupt its heap',
  no_free_block: 'no free block is that large',
  name_has_block: 'that name has a block already',
  name_has_no_block: 'that name has no block',
  cgroup_full: 'its cgroup is at memory.max, with nothing to evict and nobody to kill',
};
