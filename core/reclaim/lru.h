/* The five lists that hold every page of a process or a file. */
#pragma once

#include "machine.h"

static inline bool is_active_lru(enum lru_list list)
{
    return list == LRU_ACTIVE_ANON || list == LRU_ACTIVE_FILE;
}

static inline bool is_file_lru(enum lru_list list)
{
    return list == LRU_INACTIVE_FILE || list == LRU_ACTIVE_FILE;
}

/* The other list for the same kind of page. */
static inline enum lru_list inactive_of(enum lru_list active)
{
    return active - 1;
}

static inline enum lru_list active_of(enum lru_list inactive)
{
    return inactive + 1;
}

static inline struct reclaim_stat *reclaim_stat_of(enum lru_list list)
{
    return &machine->zone.stat[is_file_lru(list)];
}

uint64_t lru_size(enum lru_list list);
/* The page that a scan would take next, or NULL. */
struct page *lru_tail(enum lru_list list);

/* Whether it has a file on disk to go back to. Shared memory has only swap. */
bool page_is_file_cache(const struct page *page);
/* The list that it belongs on when it is inactive, or active. */
enum lru_list inactive_lru(const struct page *page);
enum lru_list active_lru(const struct page *page);

/* Puts a new page at the head of its first list. */
void lru_cache_add(struct page *page, enum lru_list list);
/* Puts it at the head of a list, which may be its own. */
void move_page_to_lru(struct page *page, enum lru_list list);
/* Hides it from other scans, and holds it. Moving it to any list puts it back. */
void isolate_lru_page(struct page *page);
/* Does nothing if it is on none. */
void del_page_from_lru(struct page *page);

/* The kernel itself has used the page, as in read(). */
void mark_page_accessed(struct page *page);
/* A write that reclaim started is done. Returns whether the page moved to the tail. */
bool rotate_reclaimable_page(struct page *page);
