/*
 * FIFO evicts the page that came in first, however much it has been used since. The
 * slots fill in order, so the oldest is always the one after the last victim.
 */
#include "replay/replay.h"

static uint32_t fifo_victim(struct slots *slots, uint32_t now)
{
    uint32_t oldest = slots->hand;

    (void)now;
    slots->hand = oldest + 1 == slots->frames ? 0 : oldest + 1;
    return oldest;
}

const struct policy fifo_policy = {.victim = fifo_victim};
