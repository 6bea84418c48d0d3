/*
 * kswapd is a kernel task that reclaims in the background, so that processes seldom
 * have to. It wakes when free memory falls to the low watermark, and works until there
 * is more than the high one. That gap keeps it from waking for every frame.
 *
 * Unlike Linux: one kswapd and one zone. Linux has a kswapd for each node of memory,
 * which looks after all the zones of that node.
 */
#include "machine.h"
#include "reclaim/reclaim.h"
#include "trace/trace.h"

static void kswapd_sleep(struct scan_control *sc)
{
    *sc = (struct scan_control){.kswapd = true};
    TRACE(kswapd_sleep, machine->counters.nr_free_pages, machine->zone.pages_high);
    schedule();
}

static void balance_pgdat(struct sched_entity *se)
{
    TRACE_CALL();
    struct scan_control *sc = &se->retry.reclaim;
    uint64_t batch = machine->settings.swap_cluster_max;

    /* Starting again after each batch keeps the priority from climbing needlessly. */
    if (!sc->sweeping) {
        begin_sweep(sc, batch);
        machine->counters.pageoutrun++;
    }
    if (!sc->in_pass && inactive_is_low(LRU_ACTIVE_ANON))
        shrink_active_list(batch, LRU_ACTIVE_ANON);
    if (!sc->in_pass && zone_watermark_ok(1, machine->zone.pages_high)) {
        kswapd_sleep(sc);
        return;
    }
    sweep_step(sc);
    if (!sc->sweeping && !worth_another_sweep(sc)) {
        machine->zone.all_unreclaimable = true;
        kswapd_sleep(sc);
    }
}

void wakeup_kswapd(void)
{
    struct sched_entity *se = &machine->kswapd;

    /* Asleep for the disk or a lock, it is in the middle of a sweep already. */
    if (se->state != STATE_ASLEEP || se->in_iowait || se->blocked_on ||
        machine->zone.all_unreclaimable)
        return;
    wake_up_process(se);
    TRACE(kswapd_wake, machine->counters.nr_free_pages, machine->zone.pages_low);
}

void kswapd_init(void)
{
    sched_entity_init(&machine->kswapd, balance_pgdat);
    machine->kswapd.retry.reclaim.kswapd = true;
}
