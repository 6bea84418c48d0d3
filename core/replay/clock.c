/*
 * Clock is FIFO with a second chance. Each use sets the page's bit, as hardware sets
 * the young bit of an entry. A hand goes round, clearing bits, until it meets a page
 * whose bit is clear already.
 *
 * Books differ on a new page's bit. Here it starts set, since the access that brought
 * the page in goes on to use it.
 */
#include "replay/replay.h"

static void clock_use(struct slots *slots, uint32_t slot, uint32_t now, bool hit)
{
    (void)now;
    (void)hit;
    slots->links[CLOCK_USED][slot] = true;
}

static uint32_t clock_victim(struct slots *slots)
{
    uint32_t *used = slots->links[CLOCK_USED];
    uint32_t slot = fifo_policy.victim(slots);

    while (used[slot]) {
        used[slot] = false;
        slot = fifo_policy.victim(slots);
    }
    return slot;
}

const struct policy clock_policy = {clock_use, clock_victim};
