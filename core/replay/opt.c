/*
 * Belady's optimum evicts the page whose next use is furthest off. No kernel can run
 * it, since it reads the future. But no policy has fewer misses, so it is the yardstick
 * for the others.
 *
 * The slots are a binary heap, with the furthest next use at its top. Of pages that are
 * never used again, the one that has been idle longest goes first.
 */
#include "machine.h"

enum { HEAP, PLACE, NEXT_USE };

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

static void put(const struct slots *slots, uint32_t place, uint32_t slot)
{
    slots->links[HEAP][place] = slot;
    slots->links[PLACE][slot] = place;
}

static uint32_t key_at(const struct slots *slots, uint32_t place)
{
    return slots->links[NEXT_USE][slots->links[HEAP][place]];
}

static void opt_use(struct slots *slots, uint32_t slot, uint32_t now, bool hit)
{
    uint32_t key = slots->links[NEXT_USE][slot] = machine->replays.next_use[now];
    /* While the slots are filling, a new page starts at the end of the heap. */
    uint32_t place = hit || slots->full ? slots->links[PLACE][slot] : slot;

    /* The slot moves up past nearer uses, or else down past further ones. */
    for (; place > 0 && key_at(slots, (place - 1) / 2) < key; place = (place - 1) / 2)
        put(slots, place, slots->links[HEAP][(place - 1) / 2]);
    while (2 * place + 1 < slots->used) {
        uint32_t child = 2 * place + 1;

        if (child + 1 < slots->used && key_at(slots, child + 1) > key_at(slots, child))
            child++;
        if (key_at(slots, child) <= key)
            break;
        put(slots, place, slots->links[HEAP][child]);
        place = child;
    }
    put(slots, place, slot);
}

static uint32_t opt_victim(struct slots *slots)
{
    return slots->links[HEAP][0];
}

const struct policy opt_policy = {opt_use, opt_victim};
