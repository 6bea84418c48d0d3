/*
 * What a group's files say, in Linux's units: bytes for sizes. The library reads this
 * file. All are lines of memory.stat, except the first two and those of memory.events.
 */
#pragma once

#include <stdint.h>

struct memcg_figures {
    uint64_t memory_current;           /* All that is charged to the group */
    uint64_t memory_max;               /* Its limit */
    uint64_t anon;                     /* Anonymous pages that are mapped */
    uint64_t file;                     /* The page cache, shared memory included */
    uint64_t pagetables;               /* Page tables */
    uint64_t file_mapped;              /* Page cache that is mapped */
    uint64_t file_dirty;               /* Page cache that the disk lacks */
    uint64_t file_writeback;           /* Pages being written now */
    uint64_t swapcached;               /* The swap cache */
    uint64_t inactive_anon;            /* The inactive anonymous list */
    uint64_t active_anon;              /* The active anonymous list */
    uint64_t inactive_file;            /* The inactive file list */
    uint64_t active_file;              /* The active file list */
    uint64_t unevictable;              /* The unevictable list */
    uint64_t workingset_refault_anon;  /* Pages read back that had a shadow */
    uint64_t workingset_refault_file;  /* The same, of files */
    uint64_t workingset_activate_anon; /* Those that started on the active list */
    uint64_t workingset_activate_file; /* The same, of files */
    uint64_t workingset_restore_anon;  /* Those that had been active before */
    uint64_t workingset_restore_file;  /* The same, of files */
    uint64_t pgscan;                   /* Inactive pages scanned */
    uint64_t pgsteal;                  /* Frames freed by reclaim */
    uint64_t pgfault;                  /* Page faults handled */
    uint64_t pgmajfault;               /* Page faults that missed their cache */
    uint64_t pgrefill;                 /* Active pages scanned */
    uint64_t pgactivate;               /* Pages moved to an active list */
    uint64_t pgdeactivate;             /* Pages moved to an inactive list */
    uint64_t events_max;               /* Times that it reclaimed at its limit */
    uint64_t events_oom;               /* Times that this was not enough */
    uint64_t events_oom_kill;          /* Its processes killed for memory */
};

#define NR_MEMCG_FIGURES (sizeof(struct memcg_figures) / sizeof(uint64_t))

struct mem_cgroup;

/* A figure by its place in the struct, which is how the library names it. */
uint64_t memcg_figure(const struct mem_cgroup *memcg, uint64_t index);
