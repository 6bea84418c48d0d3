/*
 * LFU evicts the page that has been used least often since it came in. Of several, it
 * takes the one whose last use is longest ago. A page that was once popular can stay
 * long after its last use, which is why real systems let such counts decay.
 */
#include "replay/replay.h"

enum { USES = 1, LAST_USE }; /* the ranking has the first link */

static void lfu_use(struct slots *slots, uint32_t slot, uint32_t now, bool hit)
{
    slots->links[USES][slot] = hit ? slots->links[USES][slot] + 1 : 1;
    slots->links[LAST_USE][slot] = now;
}

static uint64_t worth(const struct slots *slots, uint32_t slot)
{
    return (uint64_t)slots->links[USES][slot] << 32 | slots->links[LAST_USE][slot];
}

/* A page only gains in worth, so an old rank does no harm until it is the lowest. */
static uint32_t least_worth(struct slots *slots)
{
    for (;;) {
        uint32_t slot = lowest_ranked(slots);

        if (slots->rank[slot] == worth(slots, slot))
            return slot;
        set_rank(slots, slot, worth(slots, slot));
    }
}

/* Mostly the newest page goes, so its slot, the hand, is kept out of the ranking. */
static uint32_t lfu_victim(struct slots *slots, uint32_t now)
{
    uint32_t rival = least_worth(slots);

    (void)now;
    if (worth(slots, rival) <= worth(slots, slots->hand)) {
        set_rank(slots, slots->hand, worth(slots, slots->hand));
        set_rank(slots, rival, UINT64_MAX);
        slots->hand = rival;
    }
    return slots->hand;
}

const struct policy lfu_policy = {.use = lfu_use, .victim = lfu_victim};
