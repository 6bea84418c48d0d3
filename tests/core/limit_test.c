#include "harness.h"

/* Reaching the limit for real would take minutes. */
TEST(a_run_stops_soon_after_the_limit_on_work)
{
    static const int64_t spin[] = {OP_PUSH, 10000, OP_REPEAT, 0,     8,
                                   OP_NEXT, 0,     5,         OP_END};

    boot_with(default_settings(), spin);
    EXPECT(scenario_run(UINT32_MAX) == PROGRESS_FINISHED);
    boot_with(default_settings(), spin);
    machine->costs.times[COST_PTE] = 10 * (MAX_WORK_BILLIONS * 1000000000ULL - 5000);
    EXPECT(scenario_run(UINT32_MAX) == PROGRESS_MISTAKE);
    EXPECT(machine->scenario.operations > 5000 && machine->scenario.operations < 5300);
}
