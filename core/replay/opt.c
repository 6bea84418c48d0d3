/*
 * Belady's optimum evicts the page whose next use is furthest off. No kernel can run
 * it, since it reads the future. But no policy has fewer misses, so it is the yardstick
 * for the others.
 *
 * Of pages that are never used again, the one that has been idle longest goes first.
 */
#include "machine.h"

void find_next_uses(struct replays *replays)
{
    const struct references *string = replays->string;
    size_t bytes = (size_t)string->pages * sizeof(uint32_t);
    uint32_t *seen_at = arena_alloc(bytes);

    replays->next_use = arena_alloc((size_t)string->count * sizeof(uint32_t));
    /* Going backwards, 0 can stand for "not seen": nothing comes before reference 0. */
    for (uint32_t now = (uint32_t)string->count; now-- > 0;) {
        uint32_t *next = &seen_at[string->each[now]];

        replays->next_use[now] = *next ? *next : UINT32_MAX - now;
        *next = now;
    }
    arena_free(seen_at, bytes);
}

/* Only a page's latest use tells of its next, so ranking can wait for a miss. */
static uint32_t opt_victim(struct slots *slots, uint32_t now)
{
    const uint32_t *next_use = machine->replays.next_use;
    const uint32_t *each = machine->replays.string->each;

    for (uint32_t then = slots->last_eviction; then < now; then++)
        if (next_use[then] > now)
            set_rank(slots, slots->slot_of[each[then]], UINT32_MAX - next_use[then]);
    slots->last_eviction = now;
    return lowest_ranked(slots);
}

const struct policy opt_policy = {.victim = opt_victim};
