/*
 * When to give up, and call the OOM killer.
 *
 * Unlike Linux 2.6.31, which gives up as soon as priorities 12 to 0 have freed nothing:
 * with lists as short as a lesson's, that can happen while every page is evictable. So
 * this looks before it gives up.
 */
#include "reclaim/v2_6_31/rules.h"
#include "rmap/rmap.h"

/* Only a safety net. A list of one page needs 32 tries to earn a batch. */
#define MAX_FRUITLESS_TRIES 256

static bool could_be_freed(const struct page *page)
{
    bool needs_slot = !page_is_file_cache(page) && !page->swap_slot &&
                      !page->lazyfree && (page->use == FRAME_ANON || page->dirty);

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

bool worth_another_try(struct scan_control *sc)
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
    if (++sc->fruitless >= MAX_FRUITLESS_TRIES)
        return false;
    if (any_page_could_be_freed(root_mem_cgroup->lruvec.lists))
        return true;
    /* Other scans may have the only pages that could go. */
    if (!any_page_could_be_freed(root_mem_cgroup->lruvec.isolated))
        return false;
    congestion_wait();
    return true;
}
