/* A group's memory.current, memory.stat and memory.events. */
#include "cgroup/figures.h"

#include "cgroup/memcontrol.h"

static void add_sizes(struct memcg_figures *it, const struct counters *own)
{
    it->anon = own->nr_anon_pages << PAGE_SHIFT;
    it->file = (own->nr_file_pages - own->nr_swapcached) << PAGE_SHIFT;
    it->pagetables = own->nr_page_table_pages << PAGE_SHIFT;
    it->file_mapped = own->nr_mapped << PAGE_SHIFT;
    it->file_dirty = own->nr_dirty << PAGE_SHIFT;
    it->file_writeback = own->nr_writeback << PAGE_SHIFT;
    it->swapcached = own->nr_swapcached << PAGE_SHIFT;
    it->inactive_anon = own->nr_inactive_anon << PAGE_SHIFT;
    it->active_anon = own->nr_active_anon << PAGE_SHIFT;
    it->inactive_file = own->nr_inactive_file << PAGE_SHIFT;
    it->active_file = own->nr_active_file << PAGE_SHIFT;
    it->unevictable = own->nr_unevictable << PAGE_SHIFT;
}

static void add_counts(struct memcg_figures *it, const struct counters *own)
{
    it->workingset_refault_anon = own->workingset_refault_anon;
    it->workingset_refault_file = own->workingset_refault_file;
    it->workingset_activate_anon = own->workingset_activate_anon;
    it->workingset_activate_file = own->workingset_activate_file;
    it->workingset_restore_anon = own->workingset_restore_anon;
    it->workingset_restore_file = own->workingset_restore_file;
    it->pgscan = own->pgscan_kswapd + own->pgscan_direct;
    it->pgsteal = own->pgsteal;
    it->pgfault = own->pgfault;
    it->pgmajfault = own->pgmajfault;
    it->pgrefill = own->pgrefill;
    it->pgactivate = own->pgactivate;
    it->pgdeactivate = own->pgdeactivate;
}

uint64_t memcg_figure(const struct mem_cgroup *memcg, uint64_t index)
{
    struct memcg_figures all = {.memory_current = memcg->usage << PAGE_SHIFT,
                                .memory_max = memcg->max << PAGE_SHIFT,
                                .events_max = memcg->events.max,
                                .events_oom = memcg->events.oom,
                                .events_oom_kill = memcg->events.oom_kill};
    uint64_t value;

    add_sizes(&all, &memcg->counters);
    add_counts(&all, &memcg->counters);
    memcpy(&value, (const char *)&all + index * sizeof(value), sizeof(value));
    return value;
}
