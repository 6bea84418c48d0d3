/* How much memory some addresses use. */
#pragma once

#include "mm/mm_types.h"

/* All in bytes. */
struct mem_size_stats {
    uint64_t rss; /* pages that have a frame */
    uint64_t pss; /* the same, each divided among its mappers */
    uint64_t uss; /* those that have no other mapper */
    uint64_t anonymous, lazy_free, swap;
    uint64_t huge; /* what PMD entries map, the huge zero page aside */
};

struct mem_size_stats smap_gather_stats(const struct mm_struct *mm, vaddr_t start,
                                        vaddr_t end);
