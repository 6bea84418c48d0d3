/* A memory cgroup: a set of processes, their pages, and a limit. See memcontrol.c. */
#pragma once

#include "counters.h"
#include "frames/page.h"
#include "scenario/program.h"

/* One set of LRU lists. The last three arrays are by is_file_lru(). */
struct lruvec {
    struct list_head lists[NR_LRU_LISTS];
    struct list_head isolated[NR_EVICTABLE_LISTS];

    /* For reclaim/v6_1/. Whatever adds to a group's adds to the root's too. */
    uint64_t nonresident_age;
    uint64_t cost[2];
    uint64_t refaults[2]; /* workingset_activate, when reclaim last ended here */
};

struct mem_cgroup {
    const struct name *name; /* NULL for the root, which has everyone else's pages */
    uint8_t id;
    uint64_t max, usage; /* in frames */
    struct lruvec lruvec;
    struct counters counters; /* its own part of those that concern pages */
    struct {
        uint64_t max, oom, oom_kill;
    } events;
};

struct mem_cgroups {
    struct mem_cgroup root;
    struct mem_cgroup *by_id[MAX_CGROUPS + 1];
    uint32_t count; /* the root included */
};
