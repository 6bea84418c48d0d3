/*
 * Which of two CPUs gets somewhere first is an accident of timing, and kernel code has
 * to be right either way. In a race the scenario makes that choice, move by move:
 *
 *     CPU 0   line | lock | unlock |           A move runs one CPU up to its next
 *     CPU 1        line | lock | unlock |      line, or its next use of a lock.
 *
 * One CPU moves at a time, and the others count as idle meanwhile. The disk finishes a
 * request when its time has passed, or when no CPU can move. Once the schedule has run
 * out, each move goes to the lowest CPU that can take it.
 */
#include "machine.h"
#include "trace/trace.h"

void begin_race(const int64_t *schedule, uint32_t length)
{
    machine->sched.race = (struct race){.on = true, schedule, length};
}

void end_race(void)
{
    machine->sched.race.on = false;
    /* kswapd may be waiting for a turn still. */
    for_each_entity(se)
        se->next_move.kind = MOVE_NONE;
}

void await_turn(struct race_move next)
{
    try_to_catch_up(); /* which never fails in a race */
    set_mode(this_cpu(), MODE_IDLE);
    current->next_move = next;
    current->preemptible = false;
}

void race_point(enum move_kind kind, const struct lock *lock)
{
    if (!machine->sched.race.on)
        return;
    await_turn((struct race_move){kind, lock, 0});
    stop_task();
}

static bool can_run(const struct cpu *cpu)
{
    return cpu->curr && !cpu->curr->blocked_on;
}

static bool is_in_mid_move(const struct cpu *cpu)
{
    return can_run(cpu) && cpu->curr->next_move.kind == MOVE_NONE;
}

/* The mover first. Others are there only after waking, on the way to their places. */
static struct cpu *cpu_in_mid_move(void)
{
    if (is_in_mid_move(this_cpu()))
        return this_cpu();
    for_each_cpu(cpu)
        if (is_in_mid_move(cpu))
            return cpu;
    return NULL;
}

static uint64_t ready_cpus(void)
{
    uint64_t ready = 0;

    for_each_cpu(cpu)
        if (can_run(cpu))
            ready |= (uint64_t)1 << (cpu - machine->sched.cpus);
    return ready;
}

/* A CPU that is waiting, or has finished, loses its turn. */
static void take_turn(struct race *race, uint64_t ready)
{
    bool chosen = race->done < race->length;
    uint64_t number = chosen ? (uint64_t)race->schedule[race->done]
                             : (uint64_t)__builtin_ctzll(ready);

    current = NULL;
    TRACE(race_turn, race->done, ready, chosen, number);
    race->done++;
    if (ready >> number & 1)
        machine->sched.cpus[number].curr->next_move.kind = MOVE_NONE;
}

bool race_step(void)
{
    struct timer *timer = machine->sched.timers.first;
    struct cpu *cpu = cpu_in_mid_move();
    uint64_t ready = ready_cpus();

    if (timer && timer->expires <= machine->sched.now)
        run_timer(timer);
    else if (cpu)
        run_cpu(cpu);
    else if (ready)
        take_turn(&machine->sched.race, ready);
    else
        return false;
    return true;
}
