/*
 * The slots of swap. One is free once no entry names it and no frame caches it. They
 * are handed out in rising order, round and round, so that pages evicted together lie
 * together: the disk writes them without a seek, and readahead can bring them back.
 *
 * Locks in Linux: the swap device's.
 * Unlike Linux: one device, and no search for a wholly free cluster of 256 slots.
 */
#include <string.h>

#include "machine.h"

uint32_t total_swap(void)
{
    /* Slot 0 is the device's header. */
    return (uint32_t)MAX(machine->settings.swap >> PAGE_SHIFT, 1) - 1;
}

uint32_t nr_free_swap(void)
{
    return total_swap() - machine->swap.inuse;
}

bool vm_swap_full(void)
{
    return nr_free_swap() * 2 < total_swap();
}

struct swap_slot *swap_slot(uint32_t slot)
{
    return &machine->swap.slots[slot];
}

static bool slot_is_free(uint32_t slot)
{
    return swap_slot(slot)->count == 0 && !swap_slot(slot)->page;
}

static void grow_swap_map(struct swap_info *swap)
{
    size_t size = swap->capacity * sizeof(struct swap_slot);
    struct swap_slot *old = swap->slots;

    swap->capacity = MAX(swap->capacity * 2, 16);
    swap->slots = arena_alloc(swap->capacity * sizeof(struct swap_slot));
    if (old) {
        memcpy(swap->slots, old, size);
        arena_free(old, size);
    }
}

uint32_t get_swap_slot(struct page *page)
{
    struct swap_info *swap = &machine->swap;

    if (nr_free_swap() == 0)
        return 0;
    do {
        swap->cursor = swap->cursor < total_swap() ? swap->cursor + 1 : 1;
        swap->last_used = MAX(swap->last_used, swap->cursor);
        if (swap->cursor >= swap->capacity)
            grow_swap_map(swap);
    } while (!slot_is_free(swap->cursor));
    swap->inuse++;
    *swap_slot(swap->cursor) = (struct swap_slot){.page = page};
    return swap->cursor;
}

void swapcache_free(uint32_t slot)
{
    swap_slot(slot)->page = NULL;
    if (slot_is_free(slot))
        machine->swap.inuse--;
}

void swap_duplicate(uint32_t slot)
{
    swap_slot(slot)->count++;
}

void swap_free(uint32_t slot)
{
    BUG_ON(swap_slot(slot)->count == 0);
    swap_slot(slot)->count--;
    if (slot_is_free(slot))
        machine->swap.inuse--;
}

uint32_t swap_peek(uint32_t slot)
{
    const struct page *page = swap_slot(slot)->page;

    return page ? page->value : swap_slot(slot)->value;
}
