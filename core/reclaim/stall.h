/* What a task remembers while it cannot yet finish an operation. See stall.c. */
#pragma once

#include "frames/page.h"

#define DEF_PRIORITY 12

/* Where a reclaimer has got to. A sweep makes a pass at each priority, 12 to 0. */
struct scan_control {
    bool sweeping, in_pass;
    bool kswapd;
    bool exact; /* stop at the goal, even in the middle of a batch */
    int priority;
    uint64_t goal, nr_reclaimed;
    uint64_t nr_scanned;                     /* inactive pages, in this pass */
    uint64_t nr_to_scan[NR_EVICTABLE_LISTS]; /* what is left of this pass */
    uint32_t fruitless;                      /* sweeps in a row that freed nothing */
};

struct retry {
    bool in_fault;     /* the operation resumes inside do_page_fault() */
    bool major;        /* that fault has already read the disk */
    bool use_reserves; /* it may take frames from below the min watermark */
    struct page *page; /* held, so that nobody evicts it before the retry */
    uint64_t short_of; /* the frames that direct reclaim is looking for, or 0 */
    struct scan_control reclaim;
};

/* Holds the page until the operation ends. RETRY if the disk is still filling it. */
enum status lock_page_or_retry(struct page *page);
/* After a RETRY, once the operation has let go of its locks. */
void wait_before_retry(void);
/* For a system call, before it changes anything: RETRY unless that many can be had. */
enum status reserve_frames(uint64_t frames);

void begin_direct_reclaim(uint64_t frames);
/* After a failure has been undone: whether its cause was a lack of frames. */
bool operation_stalled(void);
/* While the current task is short of frames, this is its next operation. */
void direct_reclaim_step(void);
/* The operation is over, so the task forgets all of this. */
void end_retry(void);
