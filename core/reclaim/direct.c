/*
 * The allocator's slow path. A task that finds free memory at the min watermark stops
 * in the middle of its fault or system call, and frees some itself:
 *
 *     no frame --> direct reclaim --> nothing left to free --> OOM kill
 *        ^---------------'-----------------------------------------'
 *
 * Locks: the task may hold mmap_sem, which reclaim never takes, but no other.
 * Unlike Linux: with nobody left to kill, Linux panics. Here the task takes the last
 * frames, and then its call fails.
 */
#include "reclaim/reclaim.h"
#include "task/task.h"
#include "trace/trace.h"

static void reclaim_or_kill(struct scan_control *sc)
{
    try_to_free_pages(sc, machine->settings.swap_cluster_max);
    /* kswapd, or a process that exited, may have freed what this sweep could not. */
    if (signal_pending() || zone_watermark_ok(1, machine->zone.pages_min) ||
        worth_another_sweep(sc))
        return;
    sc->fruitless = 0;
    current->use_reserves = !out_of_memory();
}

bool direct_reclaim(void)
{
    TRACE_CALL();
    struct scan_control sc = {0};

    BUG_ON(current->locked_page ||
           (current->nr_held &&
            current->held[current->nr_held - 1].lock->class != LOCK_MMAP_SEM));
    do {
        if (signal_pending())
            return false;
        machine->counters.allocstall++;
        TRACE(direct_reclaim, machine->counters.nr_free_pages, machine->zone.pages_min,
              1);
        current->reclaiming = true;
        reclaim_or_kill(&sc);
        current->reclaiming = false;
        cond_resched();
    } while (!frame_available());
    return true;
}
