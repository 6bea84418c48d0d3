/*
 * How much of each list to scan, in Linux 2.6.31.
 *
 *     a try      passes at priority 12, 11 ... 0, until enough frames are freed
 *     a pass     takes size >> priority pages from each list, so each is twice as hard
 *     a round    takes one batch from each list
 *
 * Unlike Linux: no shrinking of slab caches. With no swap at all, anonymous pages are
 * not even aged. With swap full, priority 0 still scans them, so that those which swap
 * already holds are freed before a process is killed: see retry.c.
 */
#include "reclaim/v2_6_31/rules.h"
#include "task/task.h"
#include "time/costs.h"
#include "trace/trace.h"

/* This kernel has one set of lists. */
static uint64_t zone_lru_size(enum lru_list list)
{
    return lru_size(&machine->counters, list);
}

bool inactive_is_low(enum lru_list active)
{
    uint64_t inactive = zone_lru_size(inactive_of(active));
    uint64_t ratio = MAX(int_sqrt(10 * (machine->zone.frames / PAGES_PER_GIB)), 1);

    if (active == LRU_ACTIVE_ANON)
        return total_swap() > 0 && inactive * ratio < zone_lru_size(active);
    /* A patch of 2009: while pages used once abound, leave the active ones alone. */
    return !machine->settings.use_once_first || inactive < zone_lru_size(active);
}

/* High for a kind of page that scans seldom find in use. */
static uint64_t scan_pressure(enum lru_list inactive, uint64_t weight)
{
    struct reclaim_stat *stat = reclaim_stat_of(inactive);
    uint64_t pages = lru_pair_size(&machine->counters, inactive);

    /* Old history fades, so that the balance follows a change of workload. */
    if (stat->recent_scanned > pages / 4) {
        stat->recent_scanned /= 2;
        stat->recent_rotated /= 2;
    }
    return weight * (stat->recent_scanned + 1) / (stat->recent_rotated + 1);
}

uint64_t get_scan_ratio(void)
{
    uint64_t file_pages = lru_pair_size(&machine->counters, LRU_INACTIVE_FILE);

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

static void get_scan_count(int priority, uint64_t nr[NR_EVICTABLE_LISTS])
{
    TRACE_CALL();
    uint64_t anon_percent = get_scan_ratio();

    for (int list = 0; list < NR_EVICTABLE_LISTS; list++) {
        uint64_t percent = is_file_lru(list) ? 100 - anon_percent : anon_percent;
        uint64_t quota = zone_lru_size(list);

        if (priority > 0 || total_swap() == 0)
            quota = (quota >> priority) * percent / 100;
        nr[list] =
            nr_scan_try_batch(quota, &machine->reclaim_state.nr_saved_scan[list]);
    }
    charge(COST_SHRINK_ZONE);
    if (has_quota(nr))
        TRACE(scan_plan, (uint64_t)priority,
              nr[LRU_INACTIVE_ANON] + nr[LRU_ACTIVE_ANON],
              nr[LRU_INACTIVE_FILE] + nr[LRU_ACTIVE_FILE], SCAN_RATIO, "");
}

static void shrink_list(struct scan_control *sc, enum lru_list list, uint64_t pages)
{
    /* An inactive list always gives a whole batch, however little was asked for. */
    uint64_t batch = machine->settings.swap_cluster_max;

    if (!is_active_lru(list)) {
        shrink_inactive_list(sc, root_mem_cgroup, list, batch);
    } else if (inactive_is_low(list)) {
        shrink_active_list(sc, root_mem_cgroup, list, pages);
    } else {
        /* The inactive list gets this one's turn too. 2.6.33 called that a bug. */
        TRACE(gate_closed, list, zone_lru_size(list), zone_lru_size(inactive_of(list)));
        shrink_inactive_list(sc, root_mem_cgroup, inactive_of(list), batch);
    }
}

static void shrink_lists(struct scan_control *sc, uint64_t nr[NR_EVICTABLE_LISTS])
{
    for (int list = 0; list < NR_EVICTABLE_LISTS; list++) {
        uint64_t pages = MIN(nr[list], machine->settings.swap_cluster_max);

        nr[list] -= pages;
        if (pages > 0 && !stops_at_once(sc))
            shrink_list(sc, list, pages);
    }
}

/* Even if none is evicted, this moves some anonymous pages to where they could be. */
static void age_active_anon(struct scan_control *sc)
{
    if (inactive_is_low(LRU_ACTIVE_ANON))
        shrink_active_list(sc, root_mem_cgroup, LRU_ACTIVE_ANON,
                           machine->settings.swap_cluster_max);
}

void shrink_zone(struct scan_control *sc)
{
    TRACE_CALL();
    uint64_t nr[NR_EVICTABLE_LISTS];

    sc->nr_scanned = sc->nr.written = 0;
    /* Things are so bad that nobody can be spared. */
    if (sc->priority == 0)
        disable_swap_token();
    get_scan_count(sc->priority, nr);
    while (has_quota(nr)) {
        shrink_lists(sc, nr);

        /* A process that is waiting for one frame should not pay for thousands. */
        bool enough =
            !sc->kswapd && sc->priority < DEF_PRIORITY && sc->nr_reclaimed > sc->goal;

        if (enough || !has_quota(nr) || stops_at_once(sc))
            break;
        cond_resched();
        if (signal_pending())
            return;
    }
    if (nr_free_swap() > 0 && !stops_at_once(sc))
        age_active_anon(sc);
}

/* Getting this deep usually means that the pages in the way are being written. */
static void nap_if_in_trouble(const struct scan_control *sc)
{
    /* The end of this pass's writes ends the nap. The instant disk is done already. */
    bool over = sc->nr.written > 0 && machine->counters.nr_writeback == 0;

    if (sc->priority < DEF_PRIORITY - 2 && !over)
        congestion_wait();
}

void try_to_free_pages(struct scan_control *sc)
{
    TRACE_CALL();
    sc->nr_reclaimed = 0;
    for (sc->priority = DEF_PRIORITY; sc->priority >= 0; sc->priority--) {
        cond_resched();
        if (signal_pending())
            return;
        shrink_zone(sc);
        if (sc->nr_reclaimed >= sc->goal)
            return;
        if (sc->nr_scanned > 0)
            nap_if_in_trouble(sc);
    }
}

bool balance_pgdat(struct scan_control *sc)
{
    TRACE_CALL();
    uint64_t total_scanned = 0;

    sc->goal = machine->settings.swap_cluster_max;
    sc->nr_reclaimed = 0;
    machine->counters.pageoutrun++;
    for (sc->priority = DEF_PRIORITY; sc->priority >= 0; sc->priority--) {
        age_active_anon(sc);
        if (zone_watermark_ok(1, machine->zone.pages_high))
            return true;
        shrink_zone(sc);
        total_scanned += sc->nr_scanned;
        /* kswapd naps even if this pass has met its goal. */
        if (total_scanned > 0)
            nap_if_in_trouble(sc);
        /* Starting again after each batch keeps the priority from climbing. */
        if (sc->nr_reclaimed >= sc->goal)
            break;
        cond_resched();
    }
    return false;
}
