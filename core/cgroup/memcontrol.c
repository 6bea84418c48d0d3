/*
 * A memory cgroup is a fence round some processes' memory. It is what gives a container
 * its limit. Each frame is charged to the group of whoever brought its page in, until
 * it is freed. Others who use the same page pay nothing.
 *
 *     .- memory.max ---------------------------.
 *     | anonymous | page cache | tables |      |    the rest of RAM
 *     '----------------------------------------'
 *       <------- memory.current ------->
 *
 * A group has LRU lists of its own. At its limit, the task that wants a frame reclaims
 * from those alone, however much RAM is free, and if that fails, the OOM killer picks
 * one of the group's processes (reclaim/direct.c).
 *
 * Unlike Linux: groups do not nest, a process never changes its group, and there is no
 * memory.high, memory.low or memory.swap.max. Small kernel objects are not charged.
 * Linux charges 64 frames ahead where there is room; this charges one at a time.
 */
#include "cgroup/memcontrol.h"

static void register_mem_cgroup(struct mem_cgroup *memcg, uint64_t max_frames)
{
    BUG_ON(machine->cgroups.count > MAX_CGROUPS);
    memcg->id = (uint8_t)machine->cgroups.count++;
    memcg->max = max_frames;
    machine->cgroups.by_id[memcg->id] = memcg;
    for (int list = 0; list < NR_LRU_LISTS; list++)
        list_init(&memcg->lruvec.lists[list]);
    for (int list = 0; list < NR_EVICTABLE_LISTS; list++)
        list_init(&memcg->lruvec.isolated[list]);
}

void mem_cgroup_init(void)
{
    register_mem_cgroup(root_mem_cgroup, UINT64_MAX);
}

struct mem_cgroup *mem_cgroup_create(const struct name *name, uint64_t max_frames)
{
    struct mem_cgroup *memcg = arena_alloc(sizeof(*memcg));

    memcg->name = name;
    register_mem_cgroup(memcg, max_frames);
    return memcg;
}
