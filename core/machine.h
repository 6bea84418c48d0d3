/* The root of all state: the emulated computer, its kernel and the running scenario. */
#pragma once

#include "cgroup/mem_cgroup.h"
#include "counters.h"
#include "era.h"
#include "file/writeback.h"
#include "frames/page.h"
#include "frames/slab.h"
#include "lib/arena.h"
#include "lib/list.h"
#include "lib/rbtree.h"
#include "mmu/arch.h"
#include "reclaim/eviction.h"
#include "reclaim/oom.h"
#include "reclaim/shadow.h"
#include "reclaim/state.h"
#include "replay/replay.h"
#include "scenario/scenario.h"
#include "settings.h"
#include "swap/swap.h"
#include "teaching/teaching.h"
#include "time/cost_table.h"
#include "time/disk.h"
#include "time/sched.h"

struct machine {
    struct arena arena;
    struct settings settings;
    struct counters counters;
    /* Copies, so that a page walk follows no pointer to them. */
    struct arch arch[1];
    struct pte_ops pte[1];
    struct level pte_level; /* the last */
    int frame_shift;        /* the lowest of arch->frame_bits */

    const struct era *era;
    const struct rmap_design *rmap;
    const struct file_rmap *file_rmap;
    const struct area_design *area;
    const struct reclaim_design *reclaim;
    void *rmap_state; /* the reverse map's own, which its init() takes from the arena */

    struct scheduler sched;
    struct costs costs;
    struct locks locks;
    struct sched_entity kswapd;
    struct oom oom;
    struct disk disk;
    struct asids asids;
    struct zone zone;
    struct reclaim_state reclaim_state;
    struct mem_cgroups cgroups;
    struct shadows shadows;
    struct writeback writeback;
    struct swap_info swap;
    struct eviction evictions[EVICTIONS_NOTED]; /* a ring, by nr_evicted */
    uint64_t nr_evicted;
    struct list_head files;
    struct kmem_cache caches[NR_CACHES];
    struct page *huge_zero_page; /* NULL until it is first needed */

    /* Both in order of id. Ids are never reused, so a picture can follow an object. */
    struct rb_root tasks, anon_vmas;
    uint32_t last_pid, last_vma_id, last_anon_vma_id, last_file_id;

    struct replays replays;
    struct teaching teaching;
    struct scenario scenario;
    struct page *mem_map; /* one for each frame */
};

/* An array of one reads like a pointer, but its members' addresses are constants. */
extern struct machine machine[1];

/* Starts a machine with no processes. `program` must stay where it is. */
void machine_boot(const struct settings *settings, const int64_t *program);

struct span {
    void *start;
    size_t size;
};

#define MACHINE_SPANS 3

/* The bytes that make up the state. Copy them out to save it, and back to restore. */
void machine_spans(struct span spans[MACHINE_SPANS]);

static inline struct page *pfn_to_page(pfn_t pfn)
{
    return &machine->mem_map[pfn];
}

static inline pfn_t page_to_pfn(const struct page *page)
{
    return (pfn_t)(page - machine->mem_map);
}
