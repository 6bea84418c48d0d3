/*
 * MRU evicts the page that was used last, and LIFO the one that came in last. They are
 * the opposites of LRU and FIFO, and suit a loop that is a little too long for memory:
 * there, the page just used is the one that is wanted latest.
 */
#include "replay/replay.h"

static void mru_use(struct slots *slots, uint32_t slot, uint32_t now, bool hit)
{
    (void)now;
    (void)hit;
    slots->hand = slot;
}

static void lifo_use(struct slots *slots, uint32_t slot, uint32_t now, bool hit)
{
    (void)now;
    if (!hit)
        slots->hand = slot;
}

static uint32_t newest(struct slots *slots)
{
    return slots->hand;
}

const struct policy mru_policy = {.use = mru_use, .victim = newest};
const struct policy lifo_policy = {.use = lifo_use, .victim = newest};
