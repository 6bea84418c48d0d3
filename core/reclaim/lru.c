/*
 * True LRU would move a page at every access, but the kernel sees almost none of those.
 * So it keeps two queues for each kind of page, and judges a page only at their ends:
 *
 *               head                tail
 *     active    [ . . . . . . . . . . ] --- demoted ---.
 *        ^                                             |
 *        |   .-----------------------------------------'
 *        |   '> [ . . . . . . . . . . ] ---> evicted   inactive
 *        '------------ used again ----'
 *
 * A file's page starts inactive, so a file that is read once passes through without
 * disturbing the active list. Locked pages wait on a fifth list, never scanned.
 *
 * Follows Linux 2.6.31.
 * Locks: the zone's lru_lock, while a scan takes a page.
 * Unlike Linux: other changes are made at once, and wait for no lock. Linux saves them
 * up in per-CPU batches, so it too seldom waits. An isolated page still counts as
 * listed.
 */
#include "reclaim/lru.h"

#include "file/file.h"
#include "time/lock.h"
#include "trace/trace.h"

static uint64_t *const lru_counters[NR_LRU_LISTS] = {
    [LRU_INACTIVE_ANON] = &machine->counters.nr_inactive_anon,
    [LRU_ACTIVE_ANON] = &machine->counters.nr_active_anon,
    [LRU_INACTIVE_FILE] = &machine->counters.nr_inactive_file,
    [LRU_ACTIVE_FILE] = &machine->counters.nr_active_file,
    [LRU_UNEVICTABLE] = &machine->counters.nr_unevictable,
};

uint64_t lru_size(enum lru_list list)
{
    return *lru_counters[list];
}

struct page *lru_tail(enum lru_list list)
{
    return list_last_entry(&machine->zone.lru[list], struct page, lru);
}

bool page_is_file_cache(const struct page *page)
{
    return page->use == FRAME_FILE && !is_shmem(page->file);
}

enum lru_list inactive_lru(const struct page *page)
{
    return page_is_file_cache(page) ? LRU_INACTIVE_FILE : LRU_INACTIVE_ANON;
}

enum lru_list active_lru(const struct page *page)
{
    return page_is_file_cache(page) ? LRU_ACTIVE_FILE : LRU_ACTIVE_ANON;
}

void del_page_from_lru(struct page *page)
{
    if (page->list == LRU_NONE)
        return;
    list_del(&page->lru);
    *lru_counters[page->list] -= 1;
    if (page->list == LRU_UNEVICTABLE)
        machine->counters.nr_mlock--;
    page->isolated = false;
    page->list = LRU_NONE;
}

void move_page_to_lru(struct page *page, enum lru_list list)
{
    del_page_from_lru(page);
    list_add(&page->lru, &machine->zone.lru[list]);
    *lru_counters[list] += 1;
    if (list == LRU_UNEVICTABLE)
        machine->counters.nr_mlock++;
    page->list = list;
}

void isolate_lru_page(struct page *page)
{
    list_del(&page->lru);
    list_add(&page->lru, &machine->zone.isolated[page->list]);
    page->isolated = true;
    hold_page(page);
}

/* An arrival counts as a scan, and one on an active list as a page that survived it. */
static void add_page_to_lru(struct page *page, enum lru_list list)
{
    lock_count(machine->zone.lru_lock);
    move_page_to_lru(page, list);
    if (list == LRU_UNEVICTABLE)
        return;
    reclaim_stat_of(list)->recent_scanned++;
    if (is_active_lru(list))
        reclaim_stat_of(list)->recent_rotated++;
}

void lru_cache_add(struct page *page, enum lru_list list)
{
    TRACE_CALL();
    add_page_to_lru(page, list);
    TRACE(lru_add, page);
}

static bool is_on_inactive_list(const struct page *page)
{
    return !page->isolated && page->list < NR_EVICTABLE_LISTS &&
           !is_active_lru(page->list);
}

void mark_page_accessed(struct page *page)
{
    TRACE_CALL();
    /* One use proves nothing, since every page is used once. The second promotes it. */
    if (!page->referenced) {
        page->referenced = true;
        TRACE(page_referenced, page);
    } else if (is_on_inactive_list(page)) {
        page->referenced = false;
        add_page_to_lru(page, active_lru(page));
        machine->counters.pgactivate++;
        TRACE(page_promoted, page);
    }
}

bool rotate_reclaimable_page(struct page *page)
{
    /* It may have been freed, used or written again while the disk was busy. */
    if (!is_on_inactive_list(page) || page->dirty)
        return false;
    list_del(&page->lru);
    list_add_tail(&page->lru, &machine->zone.lru[page->list]);
    machine->counters.pgrotated++;
    return true;
}
