/*
 * A note of the last few pages to be evicted, so that a sentence can name them after
 * they have gone. Linux keeps no such note.
 */
#pragma once

#include "frames/page.h"

#define EVICTIONS_NOTED 4

/* Why a page may go: unused on the inactive list, only read() there, or on demand. */
enum evict_reason { EVICT_UNUSED, EVICT_READ_ONCE, EVICT_FORCED };

struct eviction {
    pfn_t pfn;
    const struct name *file; /* with `index`; otherwise it went to `swap_slot` */
    pgoff_t index;
    uint32_t swap_slot, pid;
    vaddr_t address; /* where process `pid` had it */
    enum evict_reason reason;
    uint64_t frees; /* the count of pgfree just before its frame was freed */
};
