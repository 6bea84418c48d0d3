/*
 * LFU evicts the page that has been used least often since it came in. Of several, it
 * takes the one whose last use is longest ago. A page that was once popular can stay
 * long after its last use, which is why real systems let such counts decay.
 */
#include "replay/replay.h"

static void lfu_use(struct slots *slots, uint32_t slot, uint32_t now, bool hit)
{
    uint64_t uses = hit ? (~rank_of(slots, slot) >> 32) + 1 : 1;

    /* Inverted, so that the fewest uses rank highest, and then the earliest time. */
    set_rank(slots, slot, ~(uses << 32 | now), hit);
}

const struct policy lfu_policy = {.use = lfu_use, .victim = highest_ranked};
