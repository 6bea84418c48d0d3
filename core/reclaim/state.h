/* What each kernel's reclaim remembers between scans, apart from the lists. */
#pragma once

#include "frames/page.h"

/* How well one kind of page, anonymous or file, has lately resisted reclaim. */
struct reclaim_stat {
    uint64_t recent_scanned, recent_rotated;
};

/* A process's standing in the contest for the swap token. */
struct token_claim {
    uint32_t priority, faultstamp, last_interval;
};

/* How well reading ahead from swap has lately paid. */
struct swap_readahead {
    bool begun;
    uint32_t hits, window;
    uint64_t previous; /* a slot, or for a VMA a page's number */
};

struct reclaim_state {
    /* v2_6_31/ */
    uint64_t nr_saved_scan[NR_EVICTABLE_LISTS];
    struct reclaim_stat stat[2]; /* by is_file_lru() */
    uint32_t token_pid, global_faults;

    /* v6_1/ */
    bool all_dirty,
        all_writeback; /* what kswapd has met: PGDAT_DIRTY, PGDAT_WRITEBACK */
    struct swap_readahead swap_ra;
};
