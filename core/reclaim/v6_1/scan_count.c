/*
 * How much of each list a pass scans, in Linux 6.1.
 *
 * While no evicted page has come back, nothing suggests that the active lists hold the
 * wrong pages, so they are left alone, and so is all anonymous memory. Once some do
 * come back, each kind of page is pressed in inverse proportion to the I/O that it has
 * lately cost: a write to swap, or reading back a page that had been active.
 */
#include "reclaim/v6_1/rules.h"
#include "time/costs.h"
#include "trace/trace.h"

enum { ANON, FILES };

bool inactive_list_is_low(const struct counters *counters, enum lru_list inactive)
{
    uint64_t gib = lru_pair_size(counters, inactive) / PAGES_PER_GIB;

    return lru_size(counters, inactive) * MAX(int_sqrt(10 * gib), 1) <
           lru_size(counters, active_of(inactive));
}

static uint64_t refault_activations(const struct mem_cgroup *target, bool file)
{
    return file ? totals_of(target)->workingset_activate_file
                : totals_of(target)->workingset_activate_anon;
}

void snapshot_refaults(struct mem_cgroup *target)
{
    for (int file = ANON; file <= FILES; file++)
        target->lruvec.refaults[file] = refault_activations(target, file);
}

/* Refaults mean that a new working set is pushing in, and the old one must make way. */
static bool may_deactivate(const struct scan_control *sc, enum lru_list inactive)
{
    bool file = is_file_lru(inactive);

    return sc->force_deactivate ||
           refault_activations(sc->target, file) != sc->target->lruvec.refaults[file] ||
           inactive_list_is_low(totals_of(sc->target), inactive);
}

/* Even dropping every file page would not be enough. */
static bool file_is_tiny(const struct scan_control *sc)
{
    const struct counters *counters = &machine->counters;

    return mem_cgroup_is_root(sc->target) &&
           lru_pair_size(counters, LRU_INACTIVE_FILE) + counters->nr_free_pages <=
               machine->zone.pages_high &&
           !sc->may_deactivate[ANON] && counters->nr_inactive_anon >> sc->priority;
}

static enum scan_balance choose_balance(const struct scan_control *sc)
{
    bool swappy = machine->settings.swappiness > 0;

    if (nr_free_swap() == 0 || (!mem_cgroup_is_root(sc->target) && !swappy))
        return SCAN_NO_SWAP;
    if (sc->priority == 0 && swappy)
        return SCAN_EQUAL;
    if (file_is_tiny(sc))
        return SCAN_FILE_IS_TINY;
    if (!sc->may_deactivate[FILES] &&
        totals_of(sc->target)->nr_inactive_file >> sc->priority)
        return SCAN_CACHE_TRIM;
    return SCAN_COSTS;
}

/* Each side's cost has the total added, so that neither's share can fall to nothing. */
static void share_by_cost(struct scan_control *sc)
{
    const uint64_t *cost = sc->target->lruvec.cost;
    uint64_t swappiness = machine->settings.swappiness;
    uint64_t anon = 2 * cost[ANON] + cost[FILES], file = cost[ANON] + 2 * cost[FILES];

    sc->share[ANON] = swappiness * (anon + file + 1) / (anon + 1);
    sc->share[FILES] = (200 - swappiness) * (anon + file + 1) / (file + 1);
}

void prepare_scan_count(struct scan_control *sc)
{
    sc->may_deactivate[ANON] = may_deactivate(sc, LRU_INACTIVE_ANON);
    sc->may_deactivate[FILES] = may_deactivate(sc, LRU_INACTIVE_FILE);
    sc->balance = choose_balance(sc);
    sc->share[ANON] = sc->balance == SCAN_FILE_IS_TINY;
    sc->share[FILES] = !sc->share[ANON];
    if (sc->balance == SCAN_COSTS)
        share_by_cost(sc);
}

void get_scan_quotas(const struct scan_control *sc, const struct mem_cgroup *memcg,
                     uint64_t nr[NR_EVICTABLE_LISTS])
{
    TRACE_CALL();
    for (int list = 0; list < NR_EVICTABLE_LISTS; list++) {
        nr[list] = lru_size(&memcg->counters, list) >> sc->priority;
        if (sc->balance != SCAN_EQUAL)
            nr[list] = nr[list] * sc->share[is_file_lru(list)] /
                       (sc->share[ANON] + sc->share[FILES]);
    }
    charge(COST_SHRINK_ZONE);
    if (has_quota(nr))
        TRACE(scan_plan, (uint64_t)sc->priority,
              nr[LRU_INACTIVE_ANON] + nr[LRU_ACTIVE_ANON],
              nr[LRU_INACTIVE_FILE] + nr[LRU_ACTIVE_FILE], sc->balance,
              memcg->name ? memcg->name->text : "");
}
