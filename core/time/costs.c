/* One cost can be scaled, to see whether a result depends on that guess. */
#include "time/costs.h"

void costs_init(void)
{
    uint64_t *ns = machine->costs.ns, varied = machine->settings.vary_cost;

#define COST(name, cost, function) ns[COST_##name] = cost;
#include "time/costs.def"
#undef COST
    BUG_ON(varied > NR_COSTS);
    if (varied > 0)
        ns[varied - 1] = ns[varied - 1] * machine->settings.vary_percent / 100;
}
