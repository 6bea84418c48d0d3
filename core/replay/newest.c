/*
 * MRU evicts the page that was used last, and LIFO the one that came in last. They are
 * the opposites of LRU and FIFO, and suit a loop that is a little too long for memory:
 * there, the page just used is the one that is wanted latest.
 */
#include "machine.h"

static uint32_t mru_victim(struct slots *slots, uint32_t now)
{
    return slots->slot_of[machine->replays.string->each[now - 1]];
}

/* The slots fill in order, so the last has the newest page. The next takes it over. */
static uint32_t lifo_victim(struct slots *slots, uint32_t now)
{
    (void)now;
    return slots->frames - 1;
}

const struct policy mru_policy = {.victim = mru_victim};
const struct policy lifo_policy = {.victim = lifo_victim};
