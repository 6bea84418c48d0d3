/*
 * The slots as a binary heap, with the highest rank at its top. So a policy that ranks
 * its pages finds a victim without looking at them all.
 */
#include "replay/replay.h"

enum { HEAP, PLACE, RANK_HIGH, RANK_LOW };

uint64_t rank_of(const struct slots *slots, uint32_t slot)
{
    return (uint64_t)slots->links[RANK_HIGH][slot] << 32 | slots->links[RANK_LOW][slot];
}

static uint64_t rank_at(const struct slots *slots, uint32_t place)
{
    return rank_of(slots, slots->links[HEAP][place]);
}

static void put(const struct slots *slots, uint32_t place, uint32_t slot)
{
    slots->links[HEAP][place] = slot;
    slots->links[PLACE][slot] = place;
}

void set_rank(struct slots *slots, uint32_t slot, uint64_t rank, bool hit)
{
    /* While the slots are filling, a new page starts at the end of the heap. */
    uint32_t place = hit || slots->full ? slots->links[PLACE][slot] : slot;

    slots->links[RANK_HIGH][slot] = (uint32_t)(rank >> 32);
    slots->links[RANK_LOW][slot] = (uint32_t)rank;
    /* The slot moves up past lower ranks, or else down past higher ones. */
    for (; place > 0 && rank_at(slots, (place - 1) / 2) < rank; place = (place - 1) / 2)
        put(slots, place, slots->links[HEAP][(place - 1) / 2]);
    while (2 * place + 1 < slots->used) {
        uint32_t child = 2 * place + 1;

        if (child + 1 < slots->used &&
            rank_at(slots, child + 1) > rank_at(slots, child))
            child++;
        if (rank_at(slots, child) <= rank)
            break;
        put(slots, place, slots->links[HEAP][child]);
        place = child;
    }
    put(slots, place, slot);
}

uint32_t highest_ranked(struct slots *slots)
{
    return slots->links[HEAP][0];
}
