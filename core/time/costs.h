/* Charging modelled time. Nothing here changes what an operation does. */
#pragma once

#include "machine.h"

static inline uint64_t cost_of(enum cost_id id)
{
    return machine->costs.ns[id];
}

/* Adds work in the kernel to the current operation. */
static inline void charge_each(enum cost_id id, uint64_t times)
{
    machine->costs.times[id] += times;
    machine->sched.charged += cost_of(id) * times;
}

static inline void charge(enum cost_id id)
{
    charge_each(id, 1);
}
