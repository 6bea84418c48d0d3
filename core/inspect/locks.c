/* The questions about locks, and about where the time went. */
#include "inspect/inspect.h"
#include "inspect/lanes.h"
#include "inspect/objects.h"
#include "task/task.h"
#include "time/lock.h"

struct lock_record lock_record_of(const struct lock *lock)
{
    const struct lock_stat *stat = &lock->stat;
    uint64_t waiters = 0;

    list_for_each_entry(struct sched_entity, se, &lock->waiters, queue)
        waiters++;
    return (struct lock_record){
        .serial = lock->serial,
        .kind = lock->class,
        .sleeps = lock->sleeps,
        .owner = lock->owner,
        .object = lock->object,
        .holders = lock->holders,
        .shared = lock->holders > 0 && lock->shared,
        .holder = entity_name(lock->holder),
        .waiters = waiters,
        .acquisitions = stat->acquisitions,
        .contentions = stat->contentions,
        .waited = stat->wait_ns,
        .held = stat->hold_ns,
    };
}

void describe_lock_totals(void)
{
    for (int i = 0; i < NR_LOCK_CLASSES; i++) {
        struct lock total = {.class = i, .owner = "", .stat = machine->locks.totals[i]};

        list_init(&total.waiters);
        SEND_OBJECT(lock, &total);
    }
}

void describe_locks(bool only_contended)
{
    list_for_each_entry(struct lock, lock, &machine->locks.all, registry)
        if (lock->stat.contentions > 0 || lock->holders > 0 ||
            (!only_contended && lock->stat.acquisitions > 0))
            SEND_OBJECT(lock, lock);
}

static void describe_if_holder(const struct sched_entity *se, const struct lock *lock,
                               uint32_t *limit)
{
    if (!holds_lock(se, lock) || *limit == 0)
        return;
    SEND(party, entity_name(se), entity_pid(se), .waiting = false,
         .reading = lock->shared, .line = entity_line(se));
    --*limit;
}

void describe_parties(uint32_t serial, uint32_t limit)
{
    list_for_each_entry(struct lock, lock, &machine->locks.all, registry) {
        if (lock->serial != serial)
            continue;
        for_each_entity(se)
            describe_if_holder(se, lock, &limit);
        list_for_each_entry(struct sched_entity, se, &lock->waiters, queue) {
            if (limit-- == 0)
                return;
            SEND(party, entity_name(se), entity_pid(se), .waiting = true,
                 .reading = se->reading, .line = entity_line(se));
        }
        return;
    }
}

void describe_profile(void)
{
    static const char *const functions[] = {
#define COST(name, ns, function) function,
#include "time/costs.def"
#undef COST
    };
    uint64_t spun = 0;

    for (int id = 0; id < NR_COSTS; id++)
        if (machine->costs.times[id] > 0)
            SEND(profile, functions[id],
                 machine->costs.times[id] * machine->costs.ns[id]);
    for_each_cpu(cpu)
        spun += cpu_time(cpu, MODE_SPIN);
    if (spun > 0)
        SEND(profile, "spin_lock", spun);
}
