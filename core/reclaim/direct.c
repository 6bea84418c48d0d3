/*
 * The allocator's slow path. A task that finds free memory at the min watermark, or its
 * cgroup at memory.max, stops in the middle of its fault or system call, and frees some
 * itself:
 *
 *     no frame --> direct reclaim --> nothing left to free --> OOM kill
 *        ^---------------'-----------------------------------------'
 *
 * Locks: the task may hold mmap_sem, which reclaim never takes, but no other.
 * Unlike Linux: with nobody left to kill, Linux panics. Here the task takes the last
 * frames, and then its call fails.
 */
#include "cgroup/memcontrol.h"
#include "huge/huge.h"
#include "reclaim/reclaim.h"
#include "task/task.h"
#include "trace/trace.h"

/* What stands between the group and a frame: the machine's shortage, or its own limit.
 */
static struct mem_cgroup *target_for(struct mem_cgroup *memcg)
{
    return frame_available() ? memcg : root_mem_cgroup;
}

static bool has_margin(const struct mem_cgroup *target)
{
    return mem_cgroup_is_root(target) ? zone_watermark_ok(1, machine->zone.pages_min)
                                      : !mem_cgroup_is_full(target);
}

static void stall(struct scan_control *sc)
{
    BUG_ON(current->locked_page ||
           (current->nr_held &&
            current->held[current->nr_held - 1].lock->class != LOCK_MMAP_SEM));
    if (mem_cgroup_is_root(sc->target)) {
        machine->counters.allocstall++;
        TRACE(direct_reclaim, machine->counters.nr_free_pages, machine->zone.pages_min,
              1);
    } else {
        sc->target->events.max++;
        /* Told once, though it may try 17 times. */
        if (sc->fruitless == 0)
            TRACE(cgroup_full, sc->target->name->text, sc->target->max,
                  machine->counters.nr_free_pages);
    }
    if (machine->settings.thp)
        deferred_split_scan();
    current->reclaiming = sc->target;
    sc->goal = machine->settings.swap_cluster_max;
    RECLAIM_CALL(try_to_free_pages, sc);
}

/* Returns false if a group's charge must fail. */
static bool reclaim_or_kill(struct scan_control *sc)
{
    stall(sc);
    /* kswapd, or a process that exited, may have freed what this task could not. */
    if (signal_pending() || has_margin(sc->target) || RECLAIM_CALL(should_retry, sc))
        return true;
    sc->fruitless = 0;
    if (out_of_memory(sc->target))
        return true;
    if (!mem_cgroup_is_root(sc->target)) {
        note_refusal(WHY_CGROUP_FULL);
        return false;
    }
    current->use_reserves = true;
    return true;
}

bool direct_reclaim(struct mem_cgroup *memcg)
{
    TRACE_CALL();
    struct scan_control sc = {0};

    do {
        if (sc.target != target_for(memcg))
            sc = (struct scan_control){.target = target_for(memcg)};

        bool may_go_on = !signal_pending() && reclaim_or_kill(&sc);

        current->reclaiming = NULL;
        if (!may_go_on)
            return false;
        cond_resched();
    } while (!room_for_page(memcg));
    return true;
}

bool reclaim_once(struct mem_cgroup *memcg)
{
    TRACE_CALL();
    struct scan_control sc = {.target = target_for(memcg)};

    if (signal_pending() || current->use_reserves)
        return false;
    stall(&sc);
    current->reclaiming = NULL;
    return room_for_page(memcg);
}

uint64_t shrink_all_memory(uint64_t pages)
{
    TRACE_CALL();
    struct scan_control sc = {.target = root_mem_cgroup, .exact = true};
    uint64_t freed = 0;

    while (freed < pages && !signal_pending()) {
        sc.goal = pages - freed;
        RECLAIM_CALL(try_to_free_pages, &sc);
        freed += sc.nr_reclaimed;
        if (freed < pages && !RECLAIM_CALL(should_retry, &sc))
            break;
    }
    return freed;
}
