/*
 * The swap cache. A page that is swapped out leaves its slot's number in each entry
 * that mapped it. The first of those to fault reads it back, into the swap cache, where
 * the others then find the same frame. A page on its way out also waits there, until
 * the disk has written it.
 *
 * Locks: the page's own, for a mapped page to join or leave the cache.
 * Unlike Linux: a page may leave the swap cache even while it is being written.
 */
#include "frames/page_lock.h"
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"
#include "time/costs.h"
#include "trace/trace.h"

#define SMALL_MACHINE_BYTES ((uint64_t)16 << 20)

/* The cache takes over one of the caller's references. */
static void add_to_swap_cache(struct page *page, uint32_t slot)
{
    page->swap_slot = slot;
    swap_slot(slot)->page = page;
    machine->counters.nr_file_pages++;
    machine->counters.nr_swapcached++;
}

void delete_from_swap_cache(struct page *page)
{
    swapcache_free(page->swap_slot);
    page->swap_slot = 0;
    machine->counters.nr_file_pages--;
    machine->counters.nr_swapcached--;
    if (put_page(page))
        TRACE(frame_free, page);
}

bool add_to_swap(struct page *page)
{
    if (page->swap_slot)
        return true;
    uint32_t slot = get_swap_slot(page);
    if (!slot)
        return false;
    get_page(page);
    add_to_swap_cache(page, slot);
    page->dirty = true; /* the slot does not hold it yet */
    return true;
}

void swap_writepage(struct page *page)
{
    swap_slot(page->swap_slot)->value = page->value;
    page->dirty = false;
    machine->counters.pswpout++;
    submit_write(page, page->swap_slot);
}

static struct page *swap_readpage(uint32_t slot, bool ahead)
{
    struct page *page = alloc_page_nowait(FRAME_ANON);

    if (!page)
        return NULL;
    page->value = swap_slot(slot)->value;
    add_to_swap_cache(page, slot);
    machine->counters.pswpin++;
    submit_read(page, slot);
    if (ahead)
        TRACE(readahead, page);
    else
        TRACE(swap_read, page);
    lru_cache_add(page, LRU_INACTIVE_ANON);
    return page;
}

/* A power of two, as large as the setting and Linux's page_cluster allow. */
static uint32_t swap_window(void)
{
    uint32_t slots = machine->settings.ram < SMALL_MACHINE_BYTES ? 4 : 8;

    while (slots > 1 && slots * PAGE_SIZE > machine->settings.readahead)
        slots /= 2;
    return slots;
}

static bool slot_is_used(uint32_t slot)
{
    return slot > 0 && slot <= machine->swap.last_used &&
           (swap_slot(slot)->count > 0 || swap_slot(slot)->page);
}

/* Reads the unbroken run of used slots around the target, within its aligned window. */
static struct page *swapin_readahead(uint32_t target)
{
    TRACE_CALL();
    uint32_t window = swap_window(), first = target, last = target;

    while (first % window != 0 && slot_is_used(first - 1))
        first--;
    while ((last + 1) % window != 0 && slot_is_used(last + 1))
        last++;
    for (uint32_t slot = first; slot <= last; slot++) {
        /* A guess is never worth a stall, nor the frame that the target needs. */
        bool room = zone_watermark_ok(slot < target ? 2 : 1, machine->zone.pages_min);

        if (slot == target || (room && !swap_slot(slot)->page))
            swap_readpage(slot, /*ahead=*/slot != target);
    }
    return swap_slot(target)->page;
}

enum status read_swap_cache(uint32_t slot, struct page **page)
{
    TRACE_CALL();
    charge(COST_CACHE_LOOKUP);
    while (!swap_slot(slot)->page && !frame_available())
        if (!direct_reclaim())
            return ENOMEM;
    *page = swap_slot(slot)->page;
    if (*page) {
        TRACE(swap_cache_hit, *page);
    } else if (swap_slot(slot)->count > 0) {
        *page = swapin_readahead(slot);
        if (!*page)
            return ENOMEM;
        current->major = true;
    } else {
        return OK; /* whatever named the slot has gone meanwhile */
    }
    hold_page(*page);
    return wait_on_page_read(*page);
}

void try_to_free_swap(struct page *page)
{
    if (page->swap_slot && swap_slot(page->swap_slot)->count == 0)
        delete_from_swap_cache(page);
}

void free_swap_and_cache(uint32_t slot)
{
    struct page *page = swap_slot(slot)->page;

    swap_free(slot);
    if (page && !page_mapped(page))
        try_to_free_swap(page);
}

void free_page_and_swap_cache(struct page *page)
{
    if (!page_mapped(page))
        try_to_free_swap(page);
    if (put_page(page))
        TRACE(frame_free, page);
}
