/* Names what runs on each CPU, and tells the host whenever that changes. */
#include "inspect/lanes.h"

#include "inspect/inspect.h"
#include "task/task.h"

static const struct name *process_of(const struct sched_entity *se)
{
    return se == &machine->kswapd
               ? NULL
               : container_of(se, struct runner, se)->command.process;
}

const char *entity_name(const struct sched_entity *se)
{
    if (!se)
        return "";
    if (se == &machine->kswapd)
        return "kswapd";
    return process_of(se) ? process_of(se)->text : "the scenario";
}

uint32_t entity_pid(const struct sched_entity *se)
{
    const struct name *name = se ? process_of(se) : NULL;

    return name && name->task ? name->task->pid : 0;
}

uint32_t entity_line(const struct sched_entity *se)
{
    return se == &machine->kswapd ? 0
                                  : container_of(se, struct runner, se)->command.line;
}

/* What it waits for; or else the innermost lock that it holds. */
static const struct lock *lock_in_view(const struct sched_entity *se)
{
    const struct lock *lock = se ? se->blocked_on : NULL;

    for (int i = NR_LOCK_CLASSES - 1; se && !lock && i >= 0; i--)
        lock = se->held[i];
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

void describe_lanes(void)
{
    for_each_cpu(cpu)
        send_lane(cpu, /*operation=*/false);
}

void note_sleeper(const struct sched_entity *se)
{
    const struct lock *lock = lock_in_view(se);

    if (observer.lanes)
        SEND(sleeper, machine->sched.now, se->blocked_on != NULL, entity_name(se),
             entity_pid(se), lock->class, entity_name(lock->holder));
}
