/* The out-of-memory killer. */
#pragma once

#include "time/sched.h"

struct oom {
    struct list_head waiters; /* tasks that wait for a victim to go */
    struct list_head victims; /* those with no task in the kernel to do their exit... */
    struct sched_entity exiting; /* ...which this task does for them */
};

/* A process's badness, and the pages that it is made of. Each kernel counts some. */
struct oom_score {
    int64_t points; /* the sum of the rest, once the kernel has adjusted it */
    uint64_t resident, swapped, tables;
    uint64_t mapped, children;
};

/* Since 2.6.36: what killing it would free. oom_score_adj adds thousandths of all there
 * is. */
static inline int64_t oom_points(uint64_t pages, int32_t oom_score_adj,
                                 uint64_t total_pages)
{
    return (int64_t)pages + oom_score_adj * (int64_t)(total_pages / 1000);
}

void oom_init(void);
bool oom_is_killable(const struct task_struct *task);
/* The score that the task would get, were `target` out of memory. */
struct oom_score oom_badness(const struct task_struct *task,
                             const struct mem_cgroup *target);
/* Kills if need be, and waits for the victim. False if there is nobody to kill. */
bool out_of_memory(struct mem_cgroup *target);
