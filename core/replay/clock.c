/*
 * Clock is FIFO with a second chance. Each use sets the page's bit, as hardware sets
 * the young bit of an entry. A hand goes round, clearing bits, until it meets a page
 * whose bit is clear already.
 *
 * Books differ on a new page's bit. For `clock` it starts set, since the access that
 * brought the page in goes on to use it. For `second-chance` it starts clear.
 */
#include "replay/replay.h"

enum { USED = SETTLED }; /* once the bit is set, a hit has nothing to add */

static void clock_use(struct slots *slots, uint32_t slot, uint32_t now, bool hit)
{
    (void)now;
    (void)hit;
    slots->links[USED][slot] = true;
}

static void second_chance_use(struct slots *slots, uint32_t slot, uint32_t now,
                              bool hit)
{
    (void)now;
    slots->links[USED][slot] = hit;
}

static bool is_used(const struct slots *slots, uint32_t slot, uint32_t now)
{
    (void)now;
    return slots->links[USED][slot];
}

static uint32_t clock_victim(struct slots *slots, uint32_t now)
{
    uint32_t *used = slots->links[USED];
    uint32_t slot = fifo_policy.victim(slots, now);

    while (used[slot]) {
        used[slot] = false;
        slot = fifo_policy.victim(slots, now);
    }
    return slot;
}

const struct policy clock_policy = {
    .use = clock_use, .victim = clock_victim, .marked = is_used};
const struct policy second_chance_policy = {
    .use = second_chance_use, .victim = clock_victim, .marked = is_used};
