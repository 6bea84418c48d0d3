/* Charging modelled time. Nothing here changes what an operation does. */
#pragma once

#include "machine.h"

enum cost_id {
#define COST(name, ns) COST_##name,
#include "time/costs.def"
#undef COST
};

static inline uint64_t cost_of(enum cost_id id)
{
    static const uint64_t table[] = {
#define COST(name, ns) ns,
#include "time/costs.def"
#undef COST
    };
    return table[id];
}

/* Adds work in the kernel to the current operation. */
static inline void charge(enum cost_id id)
{
    machine->sched.charged += cost_of(id);
}

static inline void charge_each(enum cost_id id, uint64_t times)
{
    machine->sched.charged += cost_of(id) * times;
}
