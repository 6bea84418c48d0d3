/* The flusher, which writes dirty pages back to their files. See writeback.c. */
#pragma once

#include "frames/page.h"
#include "time/sched.h"

enum flush_reason { FLUSH_BACKGROUND, FLUSH_PERIODIC, FLUSH_VMSCAN };

struct writeback {
    struct sched_entity flusher;
    struct list_head dirty_files; /* the one that has been dirty longest comes first */
    struct timer period;
    uint64_t due_before; /* files that were dirty before this time are to be written */
};

void flusher_init(void);
/* A page of a file on disk is about to become dirty, or clean. */
void account_page_dirtied(struct page *page);
void account_page_cleaned(const struct page *page);
/* Wakes it to see whether there is work. */
void wake_flusher(enum flush_reason reason);
/* Has it write all that is dirty now. */
void wakeup_flusher_threads(void);

/* dirty_limits.c */

/* Whether the machine or any cgroup has so many dirty pages that the flusher must work.
 */
bool over_background_threshold(void);
/* After a process has dirtied a page. It may have to pause. */
noinline void balance_dirty_pages(const struct mm_struct *mm);
