/* The five lists that hold every page of a process or a file. */
#pragma once

#include "cgroup/memcontrol.h"
#include "reclaim/design.h"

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

/* The five lists' counters lie in the order of the lists. */
static inline size_t lru_counter(enum lru_list list)
{
    return offsetof(struct counters, nr_inactive_anon) / sizeof(uint64_t) + list;
}

/* The length of a list, by a group's counters or the machine's. */
static inline uint64_t lru_size(const struct counters *counters, enum lru_list list)
{
    return counter_at(counters, lru_counter(list));
}

/* The length of both lists of its kind. */
static inline uint64_t lru_pair_size(const struct counters *counters,
                                     enum lru_list inactive)
{
    return lru_size(counters, inactive) + lru_size(counters, active_of(inactive));
}

/* The list for a page that has just been made or read. `shadow` may be NULL. */
static inline enum lru_list first_lru(struct page *page, const struct shadow *shadow)
{
    return machine->reclaim->first_lru(page, shadow);
}

/* Whether it has a file on disk to go back to. Shared memory has only swap. */
bool page_is_file_cache(const struct page *page);
/* The list that it belongs on when it is inactive, or active. */
enum lru_list inactive_lru(const struct page *page);
enum lru_list active_lru(const struct page *page);

/* Puts a new page at the head of its first list. */
void lru_cache_add(struct page *page, enum lru_list list);
/* Puts it at the head of a list, which may be its own. */
void move_page_to_lru(struct page *page, enum lru_list list);
/* Its contents matter again, so it goes back among the anonymous pages. */
void cancel_lazyfree(struct page *page);
/* Hides it from other scans, and holds it. Moving it to any list puts it back. */
void isolate_lru_page(struct page *page);
/* Does nothing if it is on none. */
void del_page_from_lru(struct page *page);

/* The kernel itself has used the page, as in read(). */
void mark_page_accessed(struct page *page);
/* A write that reclaim started is done. Returns whether the page moved to the tail. */
bool rotate_reclaimable_page(struct page *page);
