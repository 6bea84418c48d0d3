/* The cost table in force, and where the time has gone. */
#pragma once

#include <stdint.h>

enum cost_id {
#define COST(name, ns, function) COST_##name,
#include "time/costs.def"
#undef COST
    NR_COSTS
};

struct costs {
    uint64_t ns[NR_COSTS];
    uint64_t times[NR_COSTS]; /* that each has been charged */
};

void costs_init(void);
