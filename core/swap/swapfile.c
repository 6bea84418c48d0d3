/*
 * A page that is swapped out leaves its slot's number in each entry that mapped it. The
 * first of those to fault reads it back, into the swap cache, where the others then
 * find the same frame. A slot is free once no entry names it and no frame caches it.
 *
 * Locks in Linux: the swap device's, and the page's own.
 * Unlike Linux: one device, no clusters and no readahead.
 */
#include <string.h>

#include "machine.h"
#include "trace/trace.h"

static struct swap_slot *slot_at(uint32_t slot)
{
    return &machine->swap.slots[slot];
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

static uint32_t get_swap_slot(void)
{
    struct swap_info *swap = &machine->swap;
    uint32_t slot = swap->first_free;

    if (slot) {
        swap->first_free = slot_at(slot)->next_free;
        return slot;
    }
    /* Slot 0 is the device's header. */
    if (swap->last_used + 1 >= machine->settings.swap >> PAGE_SHIFT)
        return 0;
    if (++swap->last_used >= swap->capacity)
        grow_swap_map(swap);
    return swap->last_used;
}

static void release_if_unused(uint32_t slot)
{
    if (slot_at(slot)->count > 0 || slot_at(slot)->page)
        return;
    slot_at(slot)->next_free = machine->swap.first_free;
    machine->swap.first_free = slot;
}

static void swap_write(uint32_t slot, uint32_t value)
{
    slot_at(slot)->value = value;
    machine->counters.pswpout++;
}

uint32_t swap_store(uint32_t value)
{
    uint32_t slot = get_swap_slot();

    if (slot) {
        swap_duplicate(slot);
        swap_write(slot, value);
    }
    return slot;
}

uint32_t swap_read(uint32_t slot)
{
    machine->counters.pswpin++;
    return slot_at(slot)->value;
}

uint32_t swap_peek(uint32_t slot)
{
    return slot_at(slot)->page ? slot_at(slot)->page->value : slot_at(slot)->value;
}

void swap_duplicate(uint32_t slot)
{
    slot_at(slot)->count++;
}

void swap_free(uint32_t slot)
{
    BUG_ON(slot_at(slot)->count == 0);
    slot_at(slot)->count--;
    release_if_unused(slot);
}

/* The cache takes over one of the caller's references. */
static void add_to_swap_cache(struct page *page, uint32_t slot)
{
    page->swap_slot = slot;
    slot_at(slot)->page = page;
}

static void delete_from_swap_cache(struct page *page)
{
    uint32_t slot = page->swap_slot;

    page->swap_slot = 0;
    slot_at(slot)->page = NULL;
    release_if_unused(slot);
    if (put_page(page))
        TRACE(frame_free, page);
}

bool add_to_swap(struct page *page)
{
    if (page->swap_slot)
        return true;
    uint32_t slot = get_swap_slot();
    if (!slot)
        return false;
    get_page(page);
    add_to_swap_cache(page, slot);
    page->dirty = true; /* the slot does not hold it yet */
    return true;
}

struct page *read_swap_cache(uint32_t slot, bool *major)
{
    TRACE_CALL();
    struct page *page = slot_at(slot)->page;

    if (page) {
        TRACE(swap_cache_hit, page);
        return page;
    }
    page = alloc_page(FRAME_ANON);
    if (!page)
        return NULL;
    page->value = swap_read(slot);
    add_to_swap_cache(page, slot);
    *major = true;
    TRACE(swap_read, page);
    return page;
}

void try_to_free_swap(struct page *page)
{
    if (page->swap_slot && slot_at(page->swap_slot)->count == 0)
        delete_from_swap_cache(page);
}

void free_swap_and_cache(uint32_t slot)
{
    struct page *page = slot_at(slot)->page;

    swap_free(slot);
    if (page && page->mapcount == 0)
        try_to_free_swap(page);
}

void free_page_and_swap_cache(struct page *page)
{
    if (page->mapcount == 0)
        try_to_free_swap(page);
    if (put_page(page))
        TRACE(frame_free, page);
}

void swap_evict(struct page *page)
{
    TRACE_CALL();
    if (page->dirty) {
        swap_write(page->swap_slot, page->value);
        TRACE(page_written, page, page->swap_slot);
    }
    delete_from_swap_cache(page);
}
