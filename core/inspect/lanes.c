/* Names what runs on each CPU, and tells the host whenever that changes. */
#include "inspect/lanes.h"

#include "inspect/inspect.h"
#include "task/task.h"

static const struct command *command_of(const struct sched_entity *se)
{
    static const struct command none;

    if (se == &machine->kswapd || se == &machine->writeback.flusher ||
        se == &machine->oom.exiting)
        return &none;
    return &container_of(se, struct runner, se)->command;
}

const char *entity_name(const struct sched_entity *se)
{
    if (!se)
        return "";
    if (se == &machine->kswapd)
        return "kswapd";
    if (se == &machine->writeback.flusher)
        return "flusher";
    if (se->thread && se->thread->text[0])
        return se->thread->text;
    return command_of(se)->verb == VERB_RECLAIM ? "reclaim" : "the scenario";
}

uint32_t entity_pid(const struct sched_entity *se)
{
    if (se && se->mm)
        return se->mm->owner->pid;
    return se && se->thread && se->thread->task ? se->thread->task->pid : 0;
}

uint32_t entity_line(const struct sched_entity *se)
{
    return command_of(se)->line;
}

/* What it waits for; or else the innermost lock that it took at a known time. */
static const struct lock *lock_in_view(const struct sched_entity *se)
{
    if (!se || se->blocked_on)
        return se ? se->blocked_on : NULL;
    for (uint32_t i = se->nr_held; i-- > 0;)
        if (se->held[i].pace == PACE_TIMED || machine->sched.race.on)
            return se->held[i].lock;
    return NULL;
}

static void send_lane_at(const struct cpu *cpu, uint64_t time, enum cpu_mode mode,
                         bool operation)
{
    const struct lock *lock = lock_in_view(cpu->curr);

    SEND(lane, (uint64_t)(cpu - machine->sched.cpus), time, operation, mode,
         entity_name(cpu->curr), entity_pid(cpu->curr), lock ? lock->serial : 0,
         lock ? lock->class : LOCK_MMAP_SEM, entity_name(lock ? lock->holder : NULL));
}

void send_lane(const struct cpu *cpu, bool operation)
{
    send_lane_at(cpu, machine->sched.now, cpu->mode, operation);
}

void send_work(const struct cpu *cpu)
{
    uint64_t now = machine->sched.now, last_starts = cpu->busy_until - cpu->last_ns;

    if (last_starts > now)
        send_lane_at(cpu, now, cpu->mode == MODE_USER ? MODE_SYSTEM : MODE_USER,
                     /*operation=*/false);
    send_lane_at(cpu, last_starts, cpu->mode, /*operation=*/false);
}

void describe_lanes(void)
{
    for_each_cpu(cpu)
        send_lane(cpu, /*operation=*/false);
}

void note_sleeper(const struct sched_entity *se)
{
    if (!observer.lanes)
        return;

    const struct lock *lock =
        se->blocked_on ? se->blocked_on : se->held[se->nr_held - 1].lock;

    SEND(sleeper, machine->sched.now, se->blocked_on != NULL, entity_name(se),
         entity_pid(se), lock->class, entity_name(lock->holder));
}
