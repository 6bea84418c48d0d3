/*
 * The slots of swap. One is free once no entry names it and no frame caches it. They
 * are handed out in rising order, from a free run of 256 where there is one, so that
 * pages evicted together lie together: the disk writes them without a seek, and
 * readahead can bring them back.
 *
 * Locks in Linux: the swap device's.
 * Unlike Linux: one device.
 */
#include <string.h>

#include "cgroup/memcontrol.h"

#define SWAPFILE_CLUSTER 256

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

bool swap_slot_is_used(uint32_t slot)
{
    return slot > 0 && slot <= machine->swap.last_used &&
           (swap_slot(slot)->count > 0 || swap_slot(slot)->page);
}

/* The lowest run of free slots that is a cluster long, or 0. */
static uint32_t find_free_cluster(void)
{
    uint32_t first = 1;

    /* From a run's far end, so that one used slot rules out all runs up to there. */
    for (uint32_t slot = SWAPFILE_CLUSTER;
         first + SWAPFILE_CLUSTER - 1 <= total_swap();) {
        if (swap_slot_is_used(slot)) {
            first = slot + 1;
            slot += SWAPFILE_CLUSTER;
        } else if (slot-- == first) {
            return first;
        }
    }
    return 0;
}

static void start_cluster(struct swap_info *swap)
{
    uint32_t first = nr_free_swap() >= SWAPFILE_CLUSTER ? find_free_cluster() : 0;

    if (first)
        swap->cursor = first - 1;
    swap->cluster_nr = SWAPFILE_CLUSTER;
}

static void release_if_unused(uint32_t slot)
{
    if (swap_slot_is_used(slot))
        return;
    clear_shadow(&swap_slot(slot)->shadow);
    machine->swap.inuse--;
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
    if (swap->cluster_nr == 0)
        start_cluster(swap);
    swap->cluster_nr--;
    do {
        swap->cursor = swap->cursor < total_swap() ? swap->cursor + 1 : 1;
        swap->last_used = MAX(swap->last_used, swap->cursor);
        if (swap->cursor >= swap->capacity)
            grow_swap_map(swap);
    } while (swap_slot_is_used(swap->cursor));
    swap->inuse++;
    *swap_slot(swap->cursor) =
        (struct swap_slot){.page = page, .memcg = page_memcg(page)};
    return swap->cursor;
}

void swapcache_free(uint32_t slot)
{
    swap_slot(slot)->page = NULL;
    release_if_unused(slot);
}

void swap_duplicate(uint32_t slot)
{
    swap_slot(slot)->count++;
}

void swap_free(uint32_t slot)
{
    BUG_ON(swap_slot(slot)->count == 0);
    swap_slot(slot)->count--;
    release_if_unused(slot);
}

uint32_t swap_peek(uint32_t slot)
{
    const struct page *page = swap_slot(slot)->page;

    return page ? page->value : swap_slot(slot)->value;
}
