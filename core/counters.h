/*
 * What the machine counts. Names that Linux has are those of /proc/vmstat.
 * The library reads this file, and shows each comment as the counter's meaning.
 */
#pragma once

#include <stdint.h>
#include <string.h>

struct counters {
    uint64_t pgfault;               /* Page faults handled */
    uint64_t pgmajfault;            /* Page faults that read from disk */
    uint64_t pgalloc;               /* Frames handed out */
    uint64_t pgfree;                /* Frames given back */
    uint64_t pgsteal;               /* Frames freed by reclaim */
    uint64_t pswpin;                /* Pages read from swap */
    uint64_t pswpout;               /* Pages written to swap */
    uint64_t nr_free_pages;         /* Frames free now */
    uint64_t nr_anon_pages;         /* Frames now mapped as anonymous pages */
    uint64_t nr_file_pages;         /* Frames now in the page cache */
    uint64_t nr_page_table_pages;   /* Frames now holding page tables */
    uint64_t nr_slab_unreclaimable; /* Frames now holding small kernel objects */
    uint64_t cow_copies;            /* Pages copied to end sharing */
    uint64_t cow_reuses;            /* Pages taken over without a copy */
    uint64_t pages_cleared;         /* Faults that zeroed a frame */
    uint64_t rmap_visits;           /* VMAs tried by reverse-map walks */
    uint64_t rmap_bytes;            /* Bytes now held by reverse-map objects */
    uint64_t area_search_steps;     /* Tree nodes looked at to find free addresses */
    uint64_t tlb_hits;              /* Translations answered by the TLB */
    uint64_t tlb_misses;            /* Translations that needed the page tables */
};

#define NR_COUNTERS (sizeof(struct counters) / sizeof(uint64_t))

/* A counter by its place in the struct, which is how the library names it. */
static inline uint64_t counter_at(const struct counters *counters, uint64_t index)
{
    uint64_t value;

    memcpy(&value, (const char *)counters + index * sizeof(value), sizeof(value));
    return value;
}
