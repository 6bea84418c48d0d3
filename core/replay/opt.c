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

static void opt_use(struct slots *slots, uint32_t slot, uint32_t now, bool hit)
{
    set_rank(slots, slot, machine->replays.next_use[now], hit);
}

const struct policy opt_policy = {.use = opt_use, .victim = highest_ranked};
