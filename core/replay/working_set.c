/*
 * Denning's working set: the pages used in the last so many references, its "window".
 * A process keeps just those, so its memory grows and shrinks with its locality.
 *
 * The window can hold no more pages than references, and they are the most recently
 * used. So LRU with that many slots has them all, and those that it would keep for
 * longer are counted as gone.
 */
#include "replay/replay.h"

enum { LAST_USE = 2 }; /* LRU has the first two links */

static void working_set_use(struct slots *slots, uint32_t slot, uint32_t now, bool hit)
{
    lru_policy.use(slots, slot, now, hit);
    slots->links[LAST_USE][slot] = now;
}

static uint32_t working_set_victim(struct slots *slots, uint32_t now)
{
    return lru_policy.victim(slots, now);
}

static bool in_window(const struct slots *slots, uint32_t slot, uint32_t now)
{
    return now - slots->links[LAST_USE][slot] < latest_replay()->frames;
}

const struct policy working_set_policy = {working_set_use, working_set_victim,
                                          in_window, .keeps_only_marked = true};
