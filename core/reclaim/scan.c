/*
 * What happens to a page that has reached the tail of its list, in Linux 2.6.31.
 *
 * The active list only feeds the inactive one: nearly everything is demoted, used or
 * not, with its young bits cleared. The real test comes one lap later, at the inactive
 * tail: was the page used again meanwhile?
 *
 * Judging a page takes other locks, and may sleep, so lru_lock cannot be held for it.
 * The page is first isolated: taken off its list, where no other scan will find it.
 *
 * Locks: lru_lock, to isolate a page; the page's own, to evict it.
 * Unlike Linux: pages are isolated one by one, not 32 at a time. No lumpy reclaim: that
 * serves requests for several adjacent frames, and there are none here.
 */
#include "frames/page_lock.h"
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "time/lock.h"
#include "trace/trace.h"

/* Gives NULL if other scans have emptied the list. */
static struct page *isolate_tail(enum lru_list list)
{
    lock_write(machine->zone.lru_lock);

    struct page *page = lru_tail(list);

    if (page) {
        isolate_lru_page(page);
        reclaim_stat_of(list)->recent_scanned++;
        charge(COST_SCAN_PAGE);
        TRACE(scan_page, page);
    }
    lock_release(machine->zone.lru_lock);
    return page;
}

static void judge_active_page(struct page *page)
{
    TRACE_CALL();
    uint32_t vm_flags = 0;
    bool referenced = !page_is_gone(page) && page_mapping_inuse(page) &&
                      page_referenced(page, &vm_flags);

    if (!page->isolated)
        return; /* it was freed or mlocked meanwhile */

    if (referenced)
        reclaim_stat_of(page->list)->recent_rotated++;
    /*
     * The patch of 2009. Streaming I/O can make the inactive lap shorter than a user's
     * pause, so program code gets a second, much longer lap here. Anonymous code does
     * not: streaming never hurries its lists, and a JVM could have a great deal of it.
     */
    if (machine->settings.exec_protect && (vm_flags & VM_EXEC) &&
        page->use != FRAME_ANON) {
        move_page_to_lru(page, page->list);
        TRACE(scan_verdict, page, VERDICT_PROTECT, referenced);
        return;
    }
    move_page_to_lru(page, inactive_lru(page));
    machine->counters.pgdeactivate++;
    TRACE(scan_verdict, page, VERDICT_DEACTIVATE, referenced);
}

void shrink_active_list(uint64_t nr_to_scan, enum lru_list list)
{
    TRACE_CALL();
    for (uint64_t left = MIN(nr_to_scan, lru_size(list)); left > 0; left--) {
        struct page *page = isolate_tail(list);

        if (!page)
            return;
        machine->counters.pgrefill++;
        judge_active_page(page);
        release_page(page);
    }
}

static void put_back_page(struct page *page, enum verdict verdict)
{
    if (verdict == VERDICT_ACTIVATE || verdict == VERDICT_NO_SWAP) {
        reclaim_stat_of(page->list)->recent_rotated++;
        machine->counters.pgactivate++;
        move_page_to_lru(page, active_lru(page));

    } else {
        move_page_to_lru(page, page->list); /* for another lap */
    }
}

static enum verdict inactive_verdict(struct page *page, bool referenced)
{
    if (page_is_gone(page))
        return VERDICT_BUSY;
    /* One touch saves a mapped page, but one read() does not save a file's. */
    if (referenced && page_mapping_inuse(page))
        return VERDICT_ACTIVATE;
    if (page_mapped(page) && machine->rmap->swap_out)
        return VERDICT_MAPPED;
    return evict_page(page, referenced ? EVICT_READ_ONCE : EVICT_UNUSED);
}

static enum verdict judge_inactive_page(struct page *page)
{
    TRACE_CALL();
    enum verdict verdict = VERDICT_BUSY;
    uint32_t vm_flags = 0;
    bool referenced = false;

    if (!page_is_gone(page) && page->holds == 1 && trylock_page(page)) {
        referenced = page_referenced(page, &vm_flags);
        verdict = inactive_verdict(page, referenced);
        unlock_page(page);
    }
    if (page->isolated)
        put_back_page(page, verdict);
    if (!page_is_gone(page))
        TRACE(scan_verdict, page, verdict, referenced);
    release_page(page);
    return verdict;
}

bool stops_at_once(const struct scan_control *sc)
{
    return sc->exact && sc->nr_reclaimed + machine->counters.nr_writeback >= sc->goal;
}

void shrink_inactive_list(struct scan_control *sc, enum lru_list list)
{
    TRACE_CALL();
    struct counters *counters = &machine->counters;
    /* Always a whole batch, however little was asked for. */
    uint64_t left = MIN(machine->settings.swap_cluster_max, lru_size(list));
    uint64_t too_many = left / 10, mapped = 0;

    for (; left > 0 && !stops_at_once(sc); left--) {
        struct page *page = isolate_tail(list);

        if (!page)
            break;
        if (sc->kswapd)
            counters->pgscan_kswapd++;
        else
            counters->pgscan_direct++;
        sc->nr_scanned++;
        enum verdict verdict = judge_inactive_page(page);

        if (verdict == VERDICT_MAPPED)
            mapped++;
        if (verdict == VERDICT_FREE)
            sc->nr_reclaimed++;
        if (verdict == VERDICT_FREE && sc->kswapd)
            counters->kswapd_steal++;
    }
    /* With no reverse map, only a sweep of the page tables can unmap those. */
    if (mapped > too_many)
        RMAP_CALL(swap_out, (void)0, );
}
