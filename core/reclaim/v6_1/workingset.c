/*
 * A page that is used again only after it was evicted never gets its second touch in
 * RAM. Would it have, had the inactive list been longer? One counter can tell.
 *
 * Each eviction and each activation moves the inactive list on by a place, and ticks
 * nonresident_age. An evicted page leaves a shadow entry, stamped with that age. When
 * the page is read back, the ticks since then are its refault distance: how many more
 * places the inactive list would have needed to keep it.
 *
 *     [ inactive list ] evicted . . . . . . . refault
 *                       |<----- distance ----->|
 *                       [ the other lists ............ ]
 *
 * Those places could only come from the other lists. If they are that long, the page
 * starts active, and competes with the pages there.
 */
#include "reclaim/v6_1/rules.h"
#include "trace/trace.h"

static void workingset_age_nonresident(struct mem_cgroup *memcg)
{
    for (; memcg; memcg = parent_mem_cgroup(memcg))
        memcg->lruvec.nonresident_age++;
}

void workingset_activation(const struct page *page)
{
    workingset_age_nonresident(page_memcg(page));
}

void workingset_eviction(const struct page *page, struct mem_cgroup *target)
{
    TRACE_CALL();
    /* Shared memory that nobody has written is only zeros, and is not read back. */
    if (!page->swap_slot && !page_is_file_cache(page))
        return;
    store_shadow(page, (struct shadow){.target = target,
                                       .age = target->lruvec.nonresident_age,
                                       .workingset = page->workingset});
    workingset_age_nonresident(target);
    TRACE(shadow_left, page);
}

uint64_t refault_distance(const struct shadow *shadow)
{
    return shadow->target->lruvec.nonresident_age - shadow->age;
}

/* Every list but the page's own inactive one. Anonymous pages need swap to give way. */
uint64_t workingset_size(const struct mem_cgroup *target, bool file)
{
    const struct counters *lists = totals_of(target);
    uint64_t size = lists->nr_active_file + (file ? 0 : lists->nr_inactive_file);

    if (nr_free_swap() > 0)
        size += lists->nr_active_anon + (file ? lists->nr_inactive_anon : 0);
    return size;
}

#define count_refault(page, name)                                                      \
    (page_is_file_cache(page) ? mod_page_state(page, name##_file, +1)                  \
                              : mod_page_state(page, name##_anon, +1))

bool workingset_refault(struct page *page, const struct shadow *shadow)
{
    TRACE_CALL();
    bool file = page_is_file_cache(page);
    uint64_t distance = refault_distance(shadow);
    uint64_t room = workingset_size(shadow->target, file);

    count_refault(page, workingset_refault);
    TRACE(refault, page, distance, room, distance <= room);
    if (distance > room)
        return false;
    count_refault(page, workingset_activate);
    workingset_activation(page);
    /* It had proved itself once already, so its kind is being pressed too hard. */
    if (shadow->workingset) {
        page->workingset = true;
        count_refault(page, workingset_restore);
        lru_note_cost(page_memcg(page), file, 1);
    }
    return true;
}

void lru_note_cost(struct mem_cgroup *memcg, bool file, uint64_t pages)
{
    for (; memcg; memcg = parent_mem_cgroup(memcg)) {
        uint64_t *cost = memcg->lruvec.cost;
        uint64_t listed = lru_pair_size(totals_of(memcg), LRU_INACTIVE_ANON) +
                          lru_pair_size(totals_of(memcg), LRU_INACTIVE_FILE);

        cost[file] += pages;
        /* Old history fades, so that the balance follows a change of workload. */
        if (cost[0] + cost[1] > listed / 4) {
            cost[0] /= 2;
            cost[1] /= 2;
        }
    }
}
