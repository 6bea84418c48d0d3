/*
 * How much of each list to scan, in Linux 2.6.31.
 *
 *     a sweep    passes at priority 12, 11 ... 0, until enough frames are freed
 *     a pass     takes size >> priority pages from each list, so each is twice as hard
 *     a round    takes one batch from each list
 *
 * Unlike Linux: no shrinking of slab caches, and no flusher threads to wake. A machine
 * with no swap at all never scans its anonymous pages, as in later kernels.
 */
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"
#include "task/task.h"
#include "time/costs.h"
#include "trace/trace.h"

/* Only a safety net. A list of one page needs 32 sweeps to earn a batch. */
#define MAX_FRUITLESS_SWEEPS 256

bool inactive_is_low(enum lru_list active)
{
    uint64_t inactive = lru_size(inactive_of(active));

    if (active == LRU_ACTIVE_ANON)
        return total_swap() > 0 &&
               inactive * machine->zone.inactive_ratio < lru_size(active);
    /* A patch of 2009: while pages used once abound, leave the active ones alone. */
    return !machine->settings.use_once_first || inactive < lru_size(active);
}

/* High for a kind of page that scans seldom find in use. */
static uint64_t scan_pressure(enum lru_list inactive, uint64_t weight)
{
    struct reclaim_stat *stat = reclaim_stat_of(inactive);
    uint64_t pages = lru_size(inactive) + lru_size(active_of(inactive));

    /* Old history fades, so that the balance follows a change of workload. */
    if (stat->recent_scanned > pages / 4) {
        stat->recent_scanned /= 2;
        stat->recent_rotated /= 2;
    }
    return weight * (stat->recent_scanned + 1) / (stat->recent_rotated + 1);
}

uint64_t get_scan_ratio(void)
{
    uint64_t file_pages = lru_size(LRU_INACTIVE_FILE) + lru_size(LRU_ACTIVE_FILE);

    if (nr_free_swap() == 0)
        return 0;
    /* Even dropping every file page would not be enough. */
    if (file_pages + machine->counters.nr_free_pages <= machine->zone.pages_high)
        return 100;

    /* swappiness shares out 200 points. One more each keeps both weights above 0. */
    uint64_t anon = scan_pressure(LRU_INACTIVE_ANON, machine->settings.swappiness + 1);
    uint64_t file =
        scan_pressure(LRU_INACTIVE_FILE, 201 - machine->settings.swappiness);

    return 100 * anon / (anon + file + 1);
}

/* Small quotas are saved up, since taking lru_lock for a page or two is wasteful. */
static uint64_t nr_scan_try_batch(uint64_t quota, uint64_t *saved)
{
    uint64_t total = *saved + quota;

    *saved = total < machine->settings.swap_cluster_max ? total : 0;
    return total - *saved;
}

/* The active anonymous list's quota alone does not keep a pass going. */
static bool has_quota(const uint64_t nr[NR_EVICTABLE_LISTS])
{
    return nr[LRU_INACTIVE_ANON] || nr[LRU_INACTIVE_FILE] || nr[LRU_ACTIVE_FILE];
}

static void get_scan_count(int priority, uint64_t nr[NR_EVICTABLE_LISTS])
{
    TRACE_CALL();
    uint64_t anon_percent = get_scan_ratio();

    for (int list = 0; list < NR_EVICTABLE_LISTS; list++) {
        uint64_t percent = is_file_lru(list) ? 100 - anon_percent : anon_percent;
        uint64_t quota = lru_size(list);

        if (priority > 0 || total_swap() == 0)
            quota = (quota >> priority) * percent / 100;
        nr[list] = nr_scan_try_batch(quota, &machine->zone.nr_saved_scan[list]);
    }
    charge(COST_SHRINK_ZONE);
    if (has_quota(nr))
        TRACE(scan_plan, (uint64_t)priority,
              nr[LRU_INACTIVE_ANON] + nr[LRU_ACTIVE_ANON],
              nr[LRU_INACTIVE_FILE] + nr[LRU_ACTIVE_FILE]);
}

static void shrink_list(struct scan_control *sc, enum lru_list list, uint64_t pages)
{
    if (!is_active_lru(list)) {
        shrink_inactive_list(sc, list);
    } else if (inactive_is_low(list)) {
        shrink_active_list(pages, list);
    } else {
        /* The inactive list gets this one's turn too. 2.6.33 called that a bug. */
        TRACE(gate_closed, list, lru_size(list), lru_size(inactive_of(list)));
        shrink_inactive_list(sc, inactive_of(list));
    }
}

static void shrink_lists(struct scan_control *sc, uint64_t nr[NR_EVICTABLE_LISTS])
{
    uint64_t written = machine->counters.nr_vmscan_write;

    for (int list = 0; list < NR_EVICTABLE_LISTS; list++) {
        uint64_t pages = MIN(nr[list], machine->settings.swap_cluster_max);

        nr[list] -= pages;
        if (pages > 0 && !stops_at_once(sc))
            shrink_list(sc, list, pages);
    }
    /* Linux sleeps at the very write that finds the queue full. */
    if (machine->counters.nr_vmscan_write > written)
        get_request_wait();
}

static void shrink_zone(struct scan_control *sc, int priority)
{
    TRACE_CALL();
    uint64_t nr[NR_EVICTABLE_LISTS];

    get_scan_count(priority, nr);
    while (has_quota(nr)) {
        shrink_lists(sc, nr);

        /* A process that is waiting for one frame should not pay for thousands. */
        bool enough =
            !sc->kswapd && priority < DEF_PRIORITY && sc->nr_reclaimed > sc->goal;

        if (enough || !has_quota(nr) || stops_at_once(sc))
            break;
        cond_resched();
        if (signal_pending())
            return;
    }
    /* Even if none was evicted, start some anonymous pages on their inactive lap. */
    if (nr_free_swap() > 0 && inactive_is_low(LRU_ACTIVE_ANON) && !stops_at_once(sc))
        shrink_active_list(machine->settings.swap_cluster_max, LRU_ACTIVE_ANON);
}

bool reclaim_pass(struct scan_control *sc, int priority)
{
    sc->nr_scanned = 0;
    shrink_zone(sc, priority);
    if (sc->nr_reclaimed >= sc->goal)
        return true;
    /* Getting this deep usually means that the pages in the way are being written. */
    if (sc->nr_scanned > 0 && priority < DEF_PRIORITY - 2)
        congestion_wait();
    return false;
}

void try_to_free_pages(struct scan_control *sc, uint64_t goal)
{
    TRACE_CALL();
    sc->goal = goal;
    sc->nr_reclaimed = 0;
    for (int priority = DEF_PRIORITY; priority >= 0; priority--) {
        cond_resched();
        if (signal_pending() || reclaim_pass(sc, priority))
            return;
    }
}

static bool could_be_freed(const struct page *page)
{
    bool needs_slot = !page_is_file_cache(page) && !page->swap_slot &&
                      (page->use == FRAME_ANON || page->dirty);

    return page->holds == page->isolated && (!needs_slot || nr_free_swap() > 0);
}

static bool is_out_of_reach(enum lru_list list)
{
    if (total_swap() == 0)
        return !is_file_lru(list);
    /* With no reverse map and swap full, the inactive list never drains to make room.
     */
    return list == LRU_ACTIVE_ANON && machine->rmap->swap_out && nr_free_swap() == 0 &&
           !inactive_is_low(list);
}

static bool any_page_could_be_freed(const struct list_head lists[])
{
    for (int list = NR_EVICTABLE_LISTS - 1; list >= 0; list--) {
        if (is_out_of_reach(list))
            continue;
        list_for_each_entry(struct page, page, &lists[list], lru)
            if (could_be_freed(page))
                return true;
    }
    return false;
}

/*
 * Linux gives up after one sweep that frees nothing. With lists as short as a lesson's,
 * that can happen while every page is evictable, so this looks before it gives up.
 */
bool worth_another_sweep(struct scan_control *sc)
{
    if (sc->pgsteal != machine->counters.pgsteal)
        sc->fruitless = 0;
    sc->pgsteal = machine->counters.pgsteal;
    if (sc->nr_reclaimed > 0)
        return true;
    if (disk_busy()) {
        congestion_wait();
        return true;
    }
    if (++sc->fruitless >= MAX_FRUITLESS_SWEEPS)
        return false;
    if (any_page_could_be_freed(machine->zone.lru))
        return true;
    /* Other scans may have the only pages that could go. */
    if (!any_page_could_be_freed(machine->zone.isolated))
        return false;
    congestion_wait();
    return true;
}

uint64_t shrink_all_memory(uint64_t pages)
{
    TRACE_CALL();
    struct scan_control sc = {.exact = true};
    uint64_t freed = 0;

    while (freed < pages && !signal_pending()) {
        try_to_free_pages(&sc, pages - freed);
        freed += sc.nr_reclaimed;
        if (freed < pages && !worth_another_sweep(&sc))
            break;
    }
    return freed;
}
