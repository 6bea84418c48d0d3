/*
 * True LRU evicts the page whose last use is longest ago. It must hear of every access,
 * which a kernel does not: see reclaim/lru.c for what Linux does in its place.
 *
 * The slots form a ring in order of use, with the hand at the oldest. So the newest is
 * just behind the hand, and evicting only moves the hand on.
 */
#include "replay/replay.h"

enum { NEWER, OLDER };

static void lru_use(struct slots *slots, uint32_t slot, uint32_t now, bool hit)
{
    uint32_t *newer = slots->links[NEWER], *older = slots->links[OLDER];
    uint32_t oldest = slots->hand;

    (void)now;
    if (slot == oldest) {
        slots->hand = newer[slot];
        return;
    }
    if (hit) {
        newer[older[slot]] = newer[slot];
        older[newer[slot]] = older[slot];
    }
    older[slot] = older[oldest];
    newer[slot] = oldest;
    newer[older[oldest]] = slot;
    older[oldest] = slot;
}

static uint32_t lru_victim(struct slots *slots, uint32_t now)
{
    (void)now;
    return slots->hand;
}

const struct policy lru_policy = {.use = lru_use, .victim = lru_victim};
