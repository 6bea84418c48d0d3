/*
 * Why a call failed. An errno says little: ENOMEM alone has half a dozen causes. So
 * each check that refuses a call also notes its reason, for the sentence about it.
 * Linux keeps no such note.
 */
#pragma once

#include "lib/types.h"

enum refusal {
    WHY_NO_MEMORY, /* a failed allocation notes nothing */
    WHY_ZERO_LENGTH,
    WHY_MISALIGNED,
    WHY_OUTSIDE_ADDRESS_SPACE,
    WHY_WRONG_COLOUR,
    WHY_PAGE_ZERO,
    WHY_NO_GAP,
    WHY_TOO_MANY_VMAS,
    WHY_NOT_MAPPED,
    WHY_STOPPED_AT_GAP,
    WHY_SKIPPED_GAP,
    WHY_SPANS_VMAS,
    WHY_OVERLAPS_SOURCE,
    WHY_NOT_SHARED,
    WHY_NOT_ONE_MAPPING,
    WHY_OFFSET_TOO_LARGE,
    WHY_LOCKED,
    WHY_UNREADABLE,
    WHY_NOZERO_FILE,
    WHY_HEAP_BLOCKED,
    WHY_NOT_ROOT,
    WHY_MAY_NOT_TRACE,
    WHY_NO_PROCESS,
    WHY_NO_FRAMES_GIVEN,
    WHY_OVER_TOTAL_MEMORY,
    WHY_OVER_COMMIT_LIMIT,
    WHY_CGROUP_FULL,
    WHY_NOT_ANONYMOUS,
    WHY_HEAP_IN_USE,
    WHY_NOT_A_BLOCK,
    WHY_NO_FREE_BLOCK,
    WHY_NAME_HAS_BLOCK,
    WHY_NAME_HAS_NO_BLOCK
};

void note_refusal(enum refusal why);

/* Notes the reason for the current task, and returns `status`. */
static inline enum status refuse(enum status status, enum refusal why)
{
    note_refusal(why);
    return status;
}
