/*
 * True LRU would move a page at every access, but the kernel sees almost none of those.
 * So it keeps two queues for each kind of page, and judges a page only at their ends:
 *
 *               head                tail
 *     active    [ . . . . . . . . . . ] - deactivated -.
 *        ^                                             |
 *        |   .-----------------------------------------'
 *        |   '> [ . . . . . . . . . . ] ---> evicted   inactive
 *        '------------ used again ----'
 *
 * A file's page starts inactive, so a file that is read once passes through without
 * disturbing the active list. Locked pages wait on a fifth list, never scanned.
 *
 * Each memory cgroup has such lists of its own.
 *
 * Locks: the zone's lru_lock, while a scan takes a page.
 * Unlike Linux: other changes are made at once, and wait for no lock. Linux saves them
 * up in per-CPU batches, so it too seldom waits. An isolated page still counts as
 * listed.
 */
#include "reclaim/lru.h"

#include "file/file.h"
#include "time/lock.h"
#include "trace/trace.h"

static void count_on_list(struct counters *counters, enum lru_list list, int change)
{
    *(uint64_t *)((char *)counters + lru_counter(list) * sizeof(uint64_t)) += change;
}

static void update_lru_size(const struct page *page, int change)
{
    count_on_list(&machine->counters, page->list, change);
    count_on_list(&page_memcg(page)->counters, page->list, change);
    if (page->list == LRU_UNEVICTABLE)
        machine->counters.nr_mlock += change;
}

bool page_is_file_cache(const struct page *page)
{
    return page->use == FRAME_FILE && !is_shmem(page->file);
}

enum lru_list inactive_lru(const struct page *page)
{
    return page_is_file_cache(page) || page->lazyfree ? LRU_INACTIVE_FILE
                                                      : LRU_INACTIVE_ANON;
}

enum lru_list active_lru(const struct page *page)
{
    return active_of(inactive_lru(page));
}

void del_page_from_lru(struct page *page)
{
    if (page->list == LRU_NONE)
        return;
    list_del(&page->lru);
    update_lru_size(page, -1);
    page->isolated = false;
    page->list = LRU_NONE;
}

void move_page_to_lru(struct page *page, enum lru_list list)
{
    del_page_from_lru(page);
    list_add(&page->lru, &page_memcg(page)->lruvec.lists[list]);
    page->list = list;
    update_lru_size(page, +1);
}

void cancel_lazyfree(struct page *page)
{
    page->lazyfree = false;
    if (!page->isolated && page->list < NR_EVICTABLE_LISTS)
        move_page_to_lru(page, inactive_lru(page));
}

void isolate_lru_page(struct page *page)
{
    list_del(&page->lru);
    list_add(&page->lru, &page_memcg(page)->lruvec.isolated[page->list]);
    page->isolated = true;
    hold_page(page);
}

void lru_cache_add(struct page *page, enum lru_list list)
{
    TRACE_CALL();
    lock_count(machine->zone.lru_lock);
    move_page_to_lru(page, list);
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
        lock_count(machine->zone.lru_lock);
        move_page_to_lru(page, active_lru(page));
        mod_page_state(page, pgactivate, +1);
        machine->reclaim->page_promoted(page);
        TRACE(page_promoted, page);
    }
}

bool rotate_reclaimable_page(struct page *page)
{
    /* It may have been freed, used or written again while the disk was busy. */
    if (page->isolated || page->list >= NR_EVICTABLE_LISTS || page->dirty ||
        (is_active_lru(page->list) && !machine->reclaim->rotates_active))
        return false;
    move_page_to_lru(page, inactive_lru(page));
    list_del(&page->lru);
    list_add_tail(&page->lru, &page_memcg(page)->lruvec.lists[page->list]);
    machine->counters.pgrotated++;
    return true;
}
