/* The CPUs with their queues, and the locks with their holders. */
#include "check/audit.h"

/* Returns how many locks it holds. */
static uint64_t audit_holdings(struct audit *audit, const struct sched_entity *se)
{
    uint64_t held = 0;

    for (int i = 0; i < NR_LOCK_CLASSES; i++) {
        const struct lock *lock = se->held[i];

        held += lock != NULL;
        must(audit, !lock || lock->shared || (lock->holders == 1 && lock->holder == se),
             "two tasks hold one lock");
        must(audit, !lock || lock->sleeps || se->state == STATE_RUNNING,
             "a task holds a spinlock but has no CPU");
    }
    return held;
}

void audit_locks(struct audit *audit)
{
    uint64_t held = audit_holdings(audit, &machine->kswapd) +
                    audit_holdings(audit, &machine->scenario.main.se);

    for_each_runner(runner) held += audit_holdings(audit, &runner->se);
    list_for_each_entry(struct lock, lock, &machine->locks.all, registry) {
        held -= lock->holders;
        must(audit, lock->holders > 0 || list_empty(&lock->waiters),
             "a task waits for a lock that is free");
    }
    must(audit, held == 0, "a lock's count of its holders is wrong");
}

static void count_hold(struct audit *audit, const struct runner *runner)
{
    if (runner->se.retry.page)
        audit->frames[page_to_pfn(runner->se.retry.page)].holds++;
}

void audit_scheduler(struct audit *audit)
{
    bool any_idle = false, any_queued = false;

    for_each_cpu(cpu) {
        uint64_t queued = 0, ns = 0;

        list_for_each_entry(struct sched_entity, se, &cpu->runqueue, queue)
            queued += must(audit, se->state == STATE_QUEUED && se->cpu == cpu,
                           "a task is in a run queue that it does not name");
        for (int mode = 0; mode < NR_MODES; mode++)
            ns += cpu_time(cpu, mode);
        must(audit, queued == cpu->nr_queued, "the length of a run queue is wrong");
        must(audit, ns == machine->sched.now,
             "a CPU's times do not add up to the clock");
        any_idle |= !cpu->curr;
        any_queued |= queued > 0;
    }
    must(audit, !(any_idle && any_queued), "a task waits for a CPU while one is idle");
    count_hold(audit, &machine->scenario.main);
    for_each_runner(runner) count_hold(audit, runner);
}
