/*
 * kswapd is a kernel task that reclaims in the background, so that processes seldom
 * have to. It wakes when free memory falls to the low watermark, and works until there
 * is more than the high one. That gap keeps it from waking for every frame.
 *
 * Unlike Linux: one kswapd and one zone. Linux has a kswapd for each node of memory,
 * which looks after all the zones of that node.
 */
#include "cgroup/memcontrol.h"
#include "reclaim/reclaim.h"
#include "trace/trace.h"

static void kswapd_main(void)
{
    TRACE_CALL();
    for (;;) {
        struct scan_control sc = {.target = root_mem_cgroup, .kswapd = true};

        while (!RECLAIM_CALL(balance_pgdat, &sc)) {
            if (!RECLAIM_CALL(should_retry, &sc)) {
                machine->zone.all_unreclaimable = true;
                break;
            }
            cond_resched();
        }
        current->idle = true;
        TRACE(kswapd_sleep, machine->counters.nr_free_pages, machine->zone.pages_high);
        catch_up();
        sleep_on(NULL, /*for_io=*/false);
    }
}

static void run_kswapd(void)
{
    enter_kernel(kswapd_main);
}

void wakeup_kswapd(void)
{
    struct sched_entity *se = &machine->kswapd;

    /* Asleep for the disk or a lock, it is in the middle of a run already. */
    if (se->state != STATE_ASLEEP || !se->idle || machine->zone.all_unreclaimable)
        return;
    se->idle = false;
    wake_up_process(se);
    TRACE(kswapd_wake, machine->counters.nr_free_pages, machine->zone.pages_low);
}

void kswapd_init(void)
{
    sched_entity_init(&machine->kswapd, run_kswapd);
    machine->kswapd.idle = true;
}
