/*
 * A process can dirty pages far faster than a disk can save them, and a dirty page
 * cannot be evicted. So their share of the memory that could hold them is limited:
 *
 *     10%   the flusher starts                            dirty_background_ratio
 *     15%   writers pause, and the more the nearer to...
 *     20%   where they stop                               dirty_ratio
 *
 * The machine has these limits, and so has each cgroup.
 *
 * Unlike Linux: the disk's speed is known, where Linux has to measure it, and a writer
 * pauses for each page, where Linux saves short pauses up.
 */
#include "reclaim/lru.h"
#include "task/task.h"
#include "trace/trace.h"

#define BACKGROUND_PERCENT 10
#define LIMIT_PERCENT 20
#define MAX_PAUSE_NS (200 * NSEC_PER_MSEC)
#define FEW_PAGES 8 /* wb_stat_error() */
#define ONE 1024    /* in fixed point */

static uint64_t dirtyable_memory(const struct mem_cgroup *memcg)
{
    uint64_t free = machine->counters.nr_free_pages;
    uint64_t room = free - MIN(free, machine->zone.pages_high);

    return lru_pair_size(totals_of(memcg), LRU_INACTIVE_FILE) +
           MIN(room, memcg->max - MIN(memcg->usage, memcg->max));
}

bool over_background_threshold(void)
{
    for_each_mem_cgroup(memcg) if (totals_of(memcg)->nr_dirty >
                                   dirtyable_memory(memcg) * BACKGROUND_PERCENT /
                                       100) return true;
    return false;
}

/* At the setpoint, a writer is held to just the disk's speed. A cubic leads it there.
 */
static uint64_t pause_ns(const struct mem_cgroup *memcg)
{
    const struct counters *totals = totals_of(memcg);
    int64_t dirty = (int64_t)(totals->nr_dirty + totals->nr_writeback);
    int64_t all = (int64_t)dirtyable_memory(memcg), limit = all * LIMIT_PERCENT / 100;
    int64_t freerun = (limit + all * BACKGROUND_PERCENT / 100) / 2;
    int64_t setpoint = (freerun + limit) / 2;

    if (dirty <= freerun)
        return 0;
    if (dirty >= limit)
        return MAX_PAUSE_NS;

    int64_t error = (setpoint - dirty) * ONE / (limit - setpoint);
    int64_t pos_ratio = MAX(ONE + error * error / ONE * error / ONE, 1);

    return MIN(disk_page_ns() * ONE / (uint64_t)pos_ratio, MAX_PAUSE_NS);
}

void balance_dirty_pages(const struct mm_struct *mm)
{
    TRACE_CALL();
    uint64_t pause;

    current->dirtied = false;
    do {
        wake_flusher(FLUSH_BACKGROUND);
        catch_up();
        pause = MAX(pause_ns(root_mem_cgroup), pause_ns(mm->memcg));
        if (pause == 0)
            return;
        TRACE(dirty_pause, mm,
              machine->counters.nr_dirty + machine->counters.nr_writeback, pause);
        sleep_on_timeout(&machine->disk.write_waiters, /*for_io=*/true, pause);
        /* Writes to swap count towards the limit too, and must not stop a writer for
         * good. */
    } while (pause == MAX_PAUSE_NS && totals_of(mm->memcg)->nr_dirty > FEW_PAGES &&
             !signal_pending());
}
