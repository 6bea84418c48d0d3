/*
 * What the machine counts. Names that Linux has are those of /proc/vmstat.
 * The library reads this file, and shows each comment as the counter's meaning.
 */
#pragma once

#include <stdint.h>
#include <string.h>

struct counters {
    uint64_t pgfault;                  /* Page faults handled */
    uint64_t pgmajfault;               /* Page faults that missed their cache */
    uint64_t pgalloc;                  /* Frames handed out */
    uint64_t pgfree;                   /* Frames given back */
    uint64_t pgactivate;               /* Pages moved to an active list */
    uint64_t pgdeactivate;             /* Pages moved to an inactive list */
    uint64_t pgrefill;                 /* Active pages scanned */
    uint64_t pgscan_kswapd;            /* Inactive pages scanned by kswapd */
    uint64_t pgscan_direct;            /* Inactive pages scanned by anyone else */
    uint64_t pgsteal;                  /* Frames freed by reclaim */
    uint64_t pglazyfree;               /* Pages that MADV_FREE offered to reclaim */
    uint64_t pglazyfreed;              /* Those that reclaim took */
    uint64_t kswapd_steal;             /* Those that kswapd freed */
    uint64_t pageoutrun;               /* Sweeps that kswapd began */
    uint64_t allocstall;               /* Times that a process had to reclaim */
    uint64_t pgrotated;                /* Written pages moved to an inactive tail */
    uint64_t nr_vmscan_write;          /* Writes started by reclaim */
    uint64_t pgpgin;                   /* KiB read from the disk */
    uint64_t pgpgout;                  /* KiB written to the disk */
    uint64_t pswpin;                   /* Pages read from swap */
    uint64_t pswpout;                  /* Pages written to swap */
    uint64_t workingset_refault_anon;  /* Pages read back that had a shadow */
    uint64_t workingset_refault_file;  /* The same, of files */
    uint64_t workingset_activate_anon; /* Those that started on the active list */
    uint64_t workingset_activate_file; /* The same, of files */
    uint64_t workingset_restore_anon;  /* Those that had been active before */
    uint64_t workingset_restore_file;  /* The same, of files */
    uint64_t thp_fault_alloc;          /* Faults that got a huge page */
    uint64_t thp_fault_fallback;       /* Those that found none free */
    uint64_t thp_split_pmd;            /* Huge entries turned into page tables */
    uint64_t thp_split_page;           /* Huge pages turned into small ones */
    uint64_t oom_kills;                /* Processes killed for memory */
    uint64_t nr_free_pages;            /* Frames free now */
    uint64_t nr_inactive_anon;         /* Pages on the inactive anonymous list */
    uint64_t nr_active_anon;           /* Pages on the active anonymous list */
    uint64_t nr_inactive_file;         /* Pages on the inactive file list */
    uint64_t nr_active_file;           /* Pages on the active file list */
    uint64_t nr_unevictable;           /* Pages on the unevictable list */
    uint64_t nr_mlock;                 /* Pages locked by mlock */
    uint64_t nr_anon_pages;            /* Frames now mapped as anonymous pages */
    uint64_t nr_mapped;                /* Frames now mapped from the page cache */
    uint64_t nr_file_pages;            /* Frames in the page cache or swap cache */
    uint64_t nr_swapcached;            /* Frames in the swap cache */
    uint64_t nr_dirty;                 /* Pages of files that the disk lacks */
    uint64_t nr_writeback;             /* Pages being written now */
    uint64_t nr_page_table_pages;      /* Frames now holding page tables */
    uint64_t nr_slab_unreclaimable;    /* Frames now holding small kernel objects */
    uint64_t nr_free_low;              /* Frames of low memory left, on i386 */
    uint64_t committed_pages;          /* Pages promised: Committed_AS */
    uint64_t nr_processes;             /* Processes alive now */
    uint64_t nr_vmas;                  /* VMAs now, in all processes */
    uint64_t peak_processes;           /* The most that were alive at once */
    uint64_t peak_page_table_pages;    /* The most frames that page tables held */
    uint64_t peak_slab_pages;          /* The most that small kernel objects held */
    uint64_t failed_forks;             /* Forks that found no memory */
    uint64_t cow_copies;               /* Pages copied to end sharing */
    uint64_t cow_reuses;               /* Pages taken over without a copy */
    uint64_t pages_cleared;            /* Faults that zeroed a frame */
    uint64_t clears_skipped;           /* Those spared by the proposed MAP_NOZERO */
    uint64_t clears_forced;            /* Those that its owner check did not spare */
    uint64_t nonzero_reads;            /* Reads of a page that gave anything but 0 */
    uint64_t secrets_leaked;           /* Reads that gave another uid's secret */
    uint64_t rmap_visits;              /* Places tried by reverse-map walks */
    uint64_t ptes_scanned;             /* Entries read by sweeps of page tables */
    uint64_t pte_chain_compares;       /* Slots searched to remove a mapper */
    uint64_t rmap_bytes;               /* Bytes now held by reverse-map objects */
    uint64_t area_search_steps;        /* VMAs or nodes tried to find free addresses */
    uint64_t lock_contentions;         /* Times that a task had to wait for a lock */
    uint64_t lock_wait_ns;             /* Modelled nanoseconds of those waits */
    uint64_t tlb_shootdowns;           /* Other CPUs interrupted to flush their TLBs */
    uint64_t deadlocks;                /* 1 once tasks wait for each other for ever */
    uint64_t replay_misses;            /* Misses in the latest `replay` */
    uint64_t tally;                    /* `tally` lines run, such as jobs done */
    uint64_t tlb_hits;                 /* Translations answered by the TLB */
    uint64_t tlb_misses;               /* Translations that needed the page tables */
};

#define NR_COUNTERS (sizeof(struct counters) / sizeof(uint64_t))

/* A counter by its place in the struct, which is how the library names it. */
static inline uint64_t counter_at(const struct counters *counters, uint64_t index)
{
    uint64_t value;

    memcpy(&value, (const char *)counters + index * sizeof(value), sizeof(value));
    return value;
}

static inline void count_up(uint64_t *counter, uint64_t *peak)
{
    if (++*counter > *peak)
        *peak = *counter;
}
