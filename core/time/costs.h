/* Charging modelled time. clock.c says when it passes. */
#pragma once

#include "machine.h"

static inline uint64_t cost_of(enum cost_id id)
{
    return machine->costs.ns[id];
}

/* Adds to the work that the current task has done in the kernel. */
static inline void charge_each(enum cost_id id, uint64_t times)
{
    machine->costs.times[id] += times;
    machine->sched.charged += cost_of(id) * times;
}

static inline void charge(enum cost_id id)
{
    charge_each(id, 1);
}

static inline void charge_user(uint64_t ns)
{
    struct scheduler *sched = &machine->sched;

    sched->user_ns += ns;
    sched->user_end = sched->charged += ns;
}

/* The time at which the current task's work so far will be done. */
static inline uint64_t local_clock(void)
{
    return machine->sched.now + machine->sched.charged - machine->sched.spent;
}
