/*
 * For a policy that evicts the page with the lowest rank. The slots play a knock-out
 * tournament, so that a new rank upsets only the matches on one path to the final:
 *
 *              1              match n is between the winners of 2n and 2n + 1,
 *          2       3          and slot s stands at frames + s
 *        4   5   6   7
 *
 * Several ranks may change before a victim is wanted. So a change just strikes out
 * those results, and the matches are played again when they are needed.
 */
#include "replay/replay.h"

enum { WINNER }; /* of each match: a slot + 1, or 0 if it is not known */

noinline void set_rank(struct slots *slots, uint32_t slot, uint64_t rank)
{
    uint32_t *winner = slots->links[WINNER];

    slots->rank[slot] = rank;
    /* Above a result that is struck out, all are. Match 0 is never played. */
    for (uint32_t match = (slots->frames + slot) / 2; winner[match]; match /= 2)
        winner[match] = 0;
}

static uint32_t winner_of(const struct slots *slots, uint32_t match)
{
    uint32_t *winner = slots->links[WINNER];

    if (match >= slots->frames)
        return match - slots->frames;
    if (!winner[match]) {
        uint32_t left = winner_of(slots, 2 * match);
        uint32_t right = winner_of(slots, 2 * match + 1);

        winner[match] = 1 + (slots->rank[left] < slots->rank[right] ? left : right);
    }
    return winner[match] - 1;
}

uint32_t lowest_ranked(struct slots *slots)
{
    return winner_of(slots, 1);
}
