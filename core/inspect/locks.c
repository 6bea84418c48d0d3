/* The questions about locks and about where the time went, and the lanes. */
#include "inspect/inspect.h"
#include "inspect/lanes.h"
#include "inspect/objects.h"
#include "task/task.h"

static const struct name *process_of(const struct sched_entity *se)
{
    return se == &machine->kswapd
               ? NULL
               : container_of(se, struct strand, se)->command.process;
}

const char *entity_name(const struct sched_entity *se)
{
    if (!se)
        return "";
    if (se == &machine->kswapd)
        return "kswapd";
    return process_of(se) ? process_of(se)->text : "the scenario";
}

static uint32_t entity_pid(const struct sched_entity *se)
{
    const struct name *name = se ? process_of(se) : NULL;

    return name && name->task ? name->task->pid : 0;
}

/* What it waits for; or else the innermost lock that it holds. */
static const struct lock *lock_in_view(const struct sched_entity *se)
{
    const struct lock *lock = se ? se->blocked_on : NULL;

    for (int class = NR_LOCK_CLASSES - 1; se && !lock && class >= 0; class --)
        lock = se->held[class];
    return lock;
}

void send_lane(const struct cpu *cpu, bool operation)
{
    const struct lock *lock = lock_in_view(cpu->curr);

    SEND(lane, (uint64_t)(cpu - machine->sched.cpus), machine->sched.now, operation,
         cpu->mode, entity_name(cpu->curr), entity_pid(cpu->curr),
         lock ? lock->serial : 0, lock ? lock->class : LOCK_MMAP_SEM,
         entity_name(lock ? lock->holder : NULL));
}

void note_sleeper(const struct sched_entity *se)
{
    const struct lock *lock = lock_in_view(se);

    if (observer.lanes)
        SEND(sleeper, machine->sched.now, se->blocked_on != NULL, entity_name(se),
             entity_pid(se), lock->class, entity_name(lock->holder));
}

struct lock_record lock_record_of(const struct lock *lock)
{
    const struct lock_stat *stat = &lock->stat;
    uint64_t waiters = 0;

    list_for_each_entry(struct sched_entity, se, &lock->waiters, queue)
        waiters++;
    return (struct lock_record){lock->serial,
                                lock->class,
                                lock->sleeps,
                                lock->owner,
                                lock->object,
                                lock->holders,
                                entity_name(lock->holder),
                                waiters,
                                stat->acquisitions,
                                stat->contentions,
                                stat->wait_ns,
                                stat->hold_ns};
}

void describe_lock_totals(void)
{
    for (int class = 0; class < NR_LOCK_CLASSES; class ++) {
        struct lock total = {class, .owner = "", .stat = machine->locks.totals[class]};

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
    if (se->held[lock->class] != lock || *limit == 0)
        return;
    SEND(party, entity_name(se), entity_pid(se), false, lock->shared);
    --*limit;
}

void describe_parties(uint32_t serial, uint32_t limit)
{
    list_for_each_entry(struct lock, lock, &machine->locks.all, registry) {
        if (lock->serial != serial)
            continue;
        describe_if_holder(&machine->kswapd, lock, &limit);
        describe_if_holder(&machine->scenario.main.se, lock, &limit);
        for_each_strand(strand)
            describe_if_holder(&strand->se, lock, &limit);
        list_for_each_entry(struct sched_entity, se, &lock->waiters, queue) {
            if (limit-- == 0)
                return;
            SEND(party, entity_name(se), entity_pid(se), true, se->reading);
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
