/* What an evicted page leaves behind. v6_1/workingset.c says what it is for. */
#pragma once

#include "frames/page.h"

struct shadow {
    struct list_head link;
    struct mem_cgroup *target; /* whose reclaim evicted the page... */
    uint64_t age;              /* ...and its nonresident_age then */
    bool workingset;
    struct file *file; /* where it is kept: at `index` there, or else in slot `index` */
    pgoff_t index;
};

/* The newest first. Only those of files are ever pruned. */
struct shadows {
    struct list_head of_files, of_swap;
    uint64_t nr_of_files;
};

/* Keeps a copy of `model` where the page, which is about to be evicted, is cached. */
void store_shadow(const struct page *page, struct shadow model);
/* Frees the one that `*place` points at, if any, and clears that. */
void clear_shadow(struct shadow **place);
