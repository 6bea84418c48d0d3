/*
 * Modelled time. C code takes none: it charges for its work, and so runs ahead of the
 * clock. That does no harm until it comes to something that other CPUs can see, such
 * as a lock. There it catches up, and all that is due before then happens first.
 *
 *     CPU 0   | work ....... | takes A ........... |
 *     CPU 1        | work ........ | finds A held
 *                  ^ the clock
 *
 * Unlike a real CPU: between two such points, user time comes in one piece, and so does
 * system time.
 */
#include "inspect/lanes.h"
#include "machine.h"

void set_mode(struct cpu *cpu, enum cpu_mode mode)
{
    cpu->time[cpu->mode] += machine->sched.now - cpu->mode_since;
    cpu->mode_since = machine->sched.now;
    cpu->mode = mode;
    note_lane(cpu, /*operation=*/false);
}

uint64_t cpu_time(const struct cpu *cpu, enum cpu_mode mode)
{
    uint64_t now = machine->sched.now;

    if (now >= cpu->mode_since)
        return cpu->time[mode] + (cpu->mode == mode ? now - cpu->mode_since : 0);

    /* Take back the part of its work that is still to come. */
    uint64_t ahead = cpu->mode_since - now, in_last = MIN(ahead, cpu->last_ns);

    if (mode != MODE_USER && mode != MODE_SYSTEM)
        return cpu->time[mode];
    return cpu->time[mode] - (mode == cpu->mode ? in_last : ahead - in_last);
}

void spend_charges(void)
{
    struct scheduler *sched = &machine->sched;
    struct cpu *cpu = this_cpu();
    uint64_t ns = sched->charged - sched->spent;
    bool user_last = sched->user_end == sched->charged;

    if (ns == 0)
        return;
    cpu->time[cpu->mode] += sched->now - cpu->mode_since;
    cpu->time[MODE_USER] += sched->user_ns;
    cpu->time[MODE_SYSTEM] += ns - sched->user_ns;
    cpu->mode = user_last ? MODE_USER : MODE_SYSTEM;
    cpu->last_ns = user_last ? sched->user_ns : ns - sched->user_ns;
    cpu->mode_since = cpu->busy_until = sched->now + ns;
    sched->spent = sched->charged;
    sched->user_ns = 0;
    note_work(cpu);
}

/* Ties go to timers, then to the lowest CPU, so a scenario always gives the same run.
 */
struct cpu *next_cpu_due(void)
{
    const struct timer *timer = machine->sched.timers.first;
    uint64_t soonest = timer ? timer->expires : UINT64_MAX;
    struct cpu *next = NULL;

    for_each_cpu(cpu) {
        if (cpu->curr && cpu->busy_until < soonest) {
            soonest = cpu->busy_until;
            next = cpu;
        }
    }
    return next;
}

bool try_to_catch_up(void)
{
    spend_charges();
    /* In a race the schedule says who goes next, whatever the clock would say. */
    if (!machine->sched.race.on && next_cpu_due() != this_cpu())
        return false;
    machine->sched.now = this_cpu()->busy_until;
    return true;
}

uint64_t undisturbed_ns(void)
{
    const struct timer *timer = machine->sched.timers.first;
    uint64_t until = timer ? timer->expires : UINT64_MAX;

    for_each_cpu(cpu) {
        if (cpu->nr_queued > 0)
            until = MIN(until, cpu->slice_end);
        /* A task that only computes can wake nobody before it has finished. */
        if (cpu->curr && cpu != this_cpu() && cpu->busy_until != UINT64_MAX)
            until = MIN(until, cpu->busy_until + cpu->curr->compute_left);
    }
    return until - MIN(until, machine->sched.now);
}
