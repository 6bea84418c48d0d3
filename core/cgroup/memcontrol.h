/* Charging frames to memory cgroups. */
#pragma once

#include "machine.h"

#define root_mem_cgroup (&machine->cgroups.root)

#define for_each_mem_cgroup(it)                                                        \
    for (struct mem_cgroup *it = root_mem_cgroup; it; it = mem_cgroup_after(it))

/* Adds to one of the machine's counters, and to a group's part of it. */
#define mod_memcg_state(memcg, name, change)                                           \
    (machine->counters.name += (change), (memcg)->counters.name += (change))
#define mod_page_state(page, name, change)                                             \
    mod_memcg_state(page_memcg(page), name, change)

static inline bool mem_cgroup_is_root(const struct mem_cgroup *memcg)
{
    return memcg == root_mem_cgroup;
}

static inline struct mem_cgroup *mem_cgroup_after(const struct mem_cgroup *memcg)
{
    uint32_t next = memcg->id + 1U;

    return next < machine->cgroups.count ? machine->cgroups.by_id[next] : NULL;
}

/* Every group lies below the root, and no other has any below it. */
static inline struct mem_cgroup *parent_mem_cgroup(const struct mem_cgroup *memcg)
{
    return mem_cgroup_is_root(memcg) ? NULL : root_mem_cgroup;
}

static inline bool mem_cgroup_is_descendant(const struct mem_cgroup *memcg,
                                            const struct mem_cgroup *ancestor)
{
    return memcg == ancestor || mem_cgroup_is_root(ancestor);
}

/* The counts for a group and all below it. So the root's are the machine's. */
static inline const struct counters *totals_of(const struct mem_cgroup *memcg)
{
    return mem_cgroup_is_root(memcg) ? &machine->counters : &memcg->counters;
}

static inline struct mem_cgroup *page_memcg(const struct page *page)
{
    return machine->cgroups.by_id[page->memcg];
}

static inline bool mem_cgroup_is_full(const struct mem_cgroup *memcg)
{
    return memcg->usage >= memcg->max;
}

static inline void mem_cgroup_charge(struct page *page, struct mem_cgroup *memcg)
{
    page->memcg = memcg->id;
    memcg->usage++;
}

static inline void mem_cgroup_uncharge(const struct page *page)
{
    page_memcg(page)->usage--;
}

void mem_cgroup_init(void);
/* There must be fewer than MAX_CGROUPS so far. */
struct mem_cgroup *mem_cgroup_create(const struct name *name, uint64_t max_frames);
