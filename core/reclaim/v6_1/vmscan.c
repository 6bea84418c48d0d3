/*
 * The loops of reclaim in Linux 6.1.
 *
 *     a try      passes at priority 12, 11 ... 0, until enough frames are freed
 *     a pass     visits each cgroup of the target, with quotas from scan_count.c
 *     a round    takes one batch from each of that group's lists
 *
 * Unlike Linux: no shrinking of slab caches. A try that frees nothing, but meets pages
 * that the disk will soon be done with, waits for them and does not count towards the
 * OOM killer. Linux waits a tick at a time, in several places, to much the same end.
 */
#include "reclaim/v6_1/rules.h"
#include "task/task.h"
#include "trace/trace.h"

#define MAX_RECLAIM_RETRIES 16

static void scan_inactive_batch(struct scan_control *sc, struct mem_cgroup *memcg,
                                enum lru_list list, uint64_t pages)
{
    struct scan_census before = sc->nr;

    shrink_inactive_list(sc, memcg, list, pages);
    if (sc->nr.taken == before.taken)
        return;
    lru_note_cost(memcg, is_file_lru(list), sc->nr.written - before.written);
    /* Nothing but dirty pages: the flusher has fallen behind. */
    if (sc->nr.unqueued_dirty - before.unqueued_dirty == sc->nr.taken - before.taken)
        wakeup_flusher_threads();
}

static void scan_round(struct scan_control *sc, struct mem_cgroup *memcg,
                       uint64_t nr[NR_EVICTABLE_LISTS])
{
    for (int list = 0; list < NR_EVICTABLE_LISTS; list++) {
        uint64_t pages = MIN(nr[list], machine->settings.swap_cluster_max);

        nr[list] -= pages;
        if (pages == 0 || stops_at_once(sc))
            continue;
        if (!is_active_lru(list))
            scan_inactive_batch(sc, memcg, list, pages);
        else if (sc->may_deactivate[is_file_lru(list)])
            shrink_active_list(sc, memcg, list, pages);
        else
            sc->skipped_deactivate = true;
    }
}

static uint64_t pair_quota(const uint64_t nr[], enum lru_list inactive)
{
    return nr[inactive] + nr[active_of(inactive)];
}

/* The goal is met. One kind stops, and the other goes just as far through its quota. */
static void cut_quotas(uint64_t nr[], const uint64_t first[])
{
    bool less_anon =
        pair_quota(nr, LRU_INACTIVE_ANON) < pair_quota(nr, LRU_INACTIVE_FILE);
    enum lru_list stops = less_anon ? LRU_INACTIVE_ANON : LRU_INACTIVE_FILE;
    enum lru_list other = less_anon ? LRU_INACTIVE_FILE : LRU_INACTIVE_ANON;
    uint64_t percent_done =
        100 - pair_quota(nr, stops) * 100 / (pair_quota(first, stops) + 1);

    nr[stops] = nr[active_of(stops)] = 0;
    for (enum lru_list list = other; list <= active_of(other); list++) {
        uint64_t scanned = first[list] - nr[list],
                 due = first[list] * percent_done / 100;

        nr[list] = due - MIN(due, scanned);
    }
}

/* Even if none is evicted, this moves some anonymous pages to where they could be. */
static void age_anon_pages(struct scan_control *sc, struct mem_cgroup *memcg)
{
    if (total_swap() > 0 && inactive_list_is_low(&memcg->counters, LRU_INACTIVE_ANON))
        shrink_active_list(sc, memcg, LRU_ACTIVE_ANON,
                           machine->settings.swap_cluster_max);
}

static void shrink_lruvec(struct scan_control *sc, struct mem_cgroup *memcg)
{
    TRACE_CALL();
    uint64_t nr[NR_EVICTABLE_LISTS], first[NR_EVICTABLE_LISTS];
    uint64_t enough = sc->nr_reclaimed + sc->goal;
    /* kswapd is not keeping up, so a process's first, light pass does all its share. */
    bool whole =
        mem_cgroup_is_root(sc->target) && !sc->kswapd && sc->priority == DEF_PRIORITY;

    get_scan_quotas(sc, memcg, nr);
    memcpy(first, nr, sizeof(nr));
    while (has_quota(nr)) {
        scan_round(sc, memcg, nr);
        cond_resched();
        if (signal_pending() || stops_at_once(sc))
            return;
        if (sc->nr_reclaimed < enough || whole)
            continue;
        if (!pair_quota(nr, LRU_INACTIVE_ANON) || !pair_quota(nr, LRU_INACTIVE_FILE))
            break;
        cut_quotas(nr, first);
    }
    age_anon_pages(sc, memcg);
}

static void shrink_node(struct scan_control *sc)
{
    TRACE_CALL();
    sc->nr_scanned = 0;
    sc->nr = (struct scan_census){0};
    prepare_scan_count(sc);
    if (!mem_cgroup_is_root(sc->target))
        shrink_lruvec(sc, sc->target);
    else
        for_each_mem_cgroup(memcg) shrink_lruvec(sc, memcg);
}

static void pass_until_goal(struct scan_control *sc)
{
    for (sc->priority = DEF_PRIORITY; sc->priority >= 0; sc->priority--) {
        if (signal_pending() || sc->nr_reclaimed >= sc->goal || stops_at_once(sc))
            break;
        shrink_node(sc);
    }
    snapshot_refaults(sc->target);
}

void do_try_to_free_pages(struct scan_control *sc)
{
    TRACE_CALL();
    sc->nr_reclaimed = 0;
    sc->force_deactivate = sc->skipped_deactivate = sc->met_io = false;
    pass_until_goal(sc);
    /* Sparing the active lists is not worth a kill. */
    sc->force_deactivate = sc->nr_reclaimed == 0 && sc->skipped_deactivate;
    if (sc->force_deactivate)
        pass_until_goal(sc);
}

/* Returns whether the pass was large enough, and freed something. */
static bool kswapd_shrink_node(struct scan_control *sc)
{
    struct reclaim_state *state = &machine->reclaim_state;
    uint64_t before = sc->nr_reclaimed;

    for_each_mem_cgroup(memcg) age_anon_pages(sc, memcg);
    shrink_node(sc);
    state->all_writeback |= sc->nr.writeback > 0 && sc->nr.writeback == sc->nr.taken;
    state->all_dirty |= sc->nr.unqueued_dirty == sc->nr.file_taken;
    /* Pages are coming round again faster than the disk can write them. */
    if (sc->nr.immediate > 0)
        congestion_wait();
    return sc->nr_reclaimed > before && sc->nr_scanned >= sc->goal;
}

bool kswapd_balance_node(struct scan_control *sc)
{
    TRACE_CALL();
    bool balanced = false;

    sc->goal = MAX(machine->zone.pages_high, machine->settings.swap_cluster_max);
    sc->nr_reclaimed = 0;
    sc->met_io = false;
    machine->counters.pageoutrun++;
    for (sc->priority = DEF_PRIORITY; sc->priority >= 1;) {
        balanced = zone_watermark_ok(1, machine->zone.pages_high);
        if (balanced)
            break;
        if (!kswapd_shrink_node(sc))
            sc->priority--;
    }
    snapshot_refaults(sc->target);
    if (balanced)
        machine->reclaim_state.all_dirty = machine->reclaim_state.all_writeback = false;
    return balanced;
}

/* Whether evicting all that could be evicted would bring free memory above min. */
static bool could_pass_min(void)
{
    const struct counters *counters = &machine->counters;
    uint64_t anon = nr_free_swap() > 0 ? lru_pair_size(counters, LRU_INACTIVE_ANON) : 0;

    return counters->nr_free_pages + lru_pair_size(counters, LRU_INACTIVE_FILE) + anon >
           machine->zone.pages_min;
}

static bool others_are_scanning(const struct mem_cgroup *target)
{
    for_each_mem_cgroup(
        memcg) for (int list = 0; list < NR_EVICTABLE_LISTS;
                    list++) if (mem_cgroup_is_descendant(memcg, target) &&
                                !list_empty(&memcg->lruvec.isolated[list])) return true;
    return false;
}

bool should_reclaim_retry(struct scan_control *sc)
{
    const struct counters *totals = totals_of(sc->target);
    bool progress = sc->pgsteal != totals->pgsteal;

    sc->pgsteal = totals->pgsteal;
    if (progress || sc->nr_reclaimed > 0) {
        sc->fruitless = 0;
        return true;
    }
    if (sc->met_io || totals->nr_writeback > 0 || others_are_scanning(sc->target)) {
        wakeup_flusher_threads();
        wait_for_some_io();
        return true;
    }
    if (mem_cgroup_is_root(sc->target) && !sc->kswapd && !could_pass_min())
        return false;
    return ++sc->fruitless <= MAX_RECLAIM_RETRIES;
}
