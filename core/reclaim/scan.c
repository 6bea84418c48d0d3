/*
 * A scan takes pages from the tail of one list, and asks the kernel's rules for a
 * verdict on each (v2_6_31/judge.c, v6_1/judge.c).
 *
 * Judging a page takes other locks, and may sleep, so lru_lock cannot be held for it.
 * The page is first isolated: taken off its list, where no other scan will find it.
 *
 * Locks: lru_lock, to isolate a page; the page's own, to evict it.
 * Unlike Linux: pages are isolated one by one, not 32 at a time, and all cgroups share
 * one lru_lock.
 */
#include "frames/page_lock.h"
#include "huge/huge.h"
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "time/lock.h"
#include "trace/trace.h"

/* Gives NULL if other scans have emptied the list. */
static struct page *isolate_tail(struct mem_cgroup *memcg, enum lru_list list)
{
    lock_write(machine->zone.lru_lock);

    struct page *page = list_last_entry(&memcg->lruvec.lists[list], struct page, lru);

    if (page) {
        isolate_lru_page(page);
        charge(COST_SCAN_PAGE);
        TRACE(scan_page, page);
    }
    lock_release(machine->zone.lru_lock);
    return page;
}

static void scan_active_page(struct scan_control *sc, struct page *page)
{
    enum lru_list list = page->list;
    bool referenced = false;
    enum verdict verdict = page_is_gone(page)
                               ? VERDICT_BUSY
                               : RECLAIM_CALL(judge_active, sc, page, &referenced);

    if (!page->isolated)
        return; /* it was freed or mlocked meanwhile */
    if (verdict == VERDICT_PROTECT) {
        move_page_to_lru(page, list);
    } else {
        move_page_to_lru(page, inactive_of(list));
        mod_page_state(page, pgdeactivate, +1);
    }
    machine->reclaim->page_scanned(sc, page, list, verdict);
    TRACE(scan_verdict, page, verdict, referenced);
}

void shrink_active_list(struct scan_control *sc, struct mem_cgroup *memcg,
                        enum lru_list list, uint64_t nr_to_scan)
{
    TRACE_CALL();
    for (uint64_t left = MIN(nr_to_scan, lru_size(&memcg->counters, list)); left > 0;
         left--) {
        struct page *page = isolate_tail(memcg, list);

        if (!page)
            return;
        count_reclaim_event(sc, page, pgrefill);
        if (!page->compound || !scan_huge_page(page))
            scan_active_page(sc, page);
        release_page(page);
    }
}

static void put_back_page(struct page *page, enum verdict verdict)
{
    if (verdict_activates(verdict)) {
        mod_page_state(page, pgactivate, +1);
        move_page_to_lru(page, active_lru(page));
    } else {
        move_page_to_lru(page, page->list); /* for another pass */
    }
}

static enum verdict scan_inactive_page(struct scan_control *sc, struct page *page,
                                       enum lru_list list)
{
    enum verdict verdict = VERDICT_BUSY;
    bool referenced = false;

    if (page->compound && scan_huge_page(page))
        return VERDICT_ACTIVATE;
    /* The scan has one hold, and the disk may have another. */
    if (!page_is_gone(page) && page->holds == 1 + page->writeback &&
        trylock_page(page)) {
        verdict = RECLAIM_CALL(judge_inactive, sc, page, &referenced);
        unlock_page(page);
    }
    if (page->isolated)
        put_back_page(page, verdict);
    machine->reclaim->page_scanned(sc, page, list, verdict);
    if (!page_is_gone(page))
        TRACE(scan_verdict, page, verdict, referenced);
    return verdict;
}

bool stops_at_once(const struct scan_control *sc)
{
    return sc->exact && sc->nr_reclaimed + machine->counters.nr_writeback >= sc->goal;
}

bool has_quota(const uint64_t nr[NR_EVICTABLE_LISTS])
{
    return nr[LRU_INACTIVE_ANON] || nr[LRU_INACTIVE_FILE] || nr[LRU_ACTIVE_FILE];
}

void shrink_inactive_list(struct scan_control *sc, struct mem_cgroup *memcg,
                          enum lru_list list, uint64_t nr_to_scan)
{
    TRACE_CALL();
    uint64_t left = MIN(nr_to_scan, lru_size(&memcg->counters, list));
    uint64_t too_many = left / 10, mapped = 0, written = 0;

    for (; left > 0 && !stops_at_once(sc); left--) {
        struct page *page = isolate_tail(memcg, list);

        if (!page)
            break;
        if (sc->kswapd)
            count_reclaim_event(sc, page, pgscan_kswapd);
        else
            count_reclaim_event(sc, page, pgscan_direct);
        sc->nr_scanned++;

        enum verdict verdict = scan_inactive_page(sc, page, list);

        release_page(page);
        mapped += verdict == VERDICT_MAPPED;
        written += verdict == VERDICT_WRITE;
        sc->nr_reclaimed += verdict == VERDICT_FREE;
        machine->counters.kswapd_steal += verdict == VERDICT_FREE && sc->kswapd;
    }
    sc->nr.written += written;
    /* With no reverse map, only a sweep of the page tables can unmap those. */
    if (mapped > too_many)
        RMAP_CALL(swap_out, (void)0, );
    /* Linux sleeps at the very write that finds the queue full. */
    if (written > 0)
        get_request_wait();
}
