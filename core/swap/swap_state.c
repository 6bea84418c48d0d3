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
    mod_page_state(page, nr_file_pages, +1);
    mod_page_state(page, nr_swapcached, +1);
}

void delete_from_swap_cache(struct page *page)
{
    swapcache_free(page->swap_slot);
    page->swap_slot = 0;
    mod_page_state(page, nr_file_pages, -1);
    mod_page_state(page, nr_swapcached, -1);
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
    if (page->lazyfree) /* a sweep cannot tell whether every PTE is still clean */
        cancel_lazyfree(page);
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
    struct page *page = alloc_page_nowait(FRAME_ANON, swap_slot(slot)->memcg);

    if (!page)
        return NULL;
    page->value = swap_slot(slot)->value;
    add_to_swap_cache(page, slot);
    page->readahead = ahead;
    machine->counters.pswpin++;
    submit_read(page, slot);
    if (ahead)
        TRACE(readahead, page);
    else
        TRACE(swap_read, page);

    enum lru_list list = first_lru(page, swap_slot(slot)->shadow);

    clear_shadow(&swap_slot(slot)->shadow);
    lru_cache_add(page, list);
    return page;
}

/* As large as the setting and Linux's page_cluster allow. */
uint32_t max_swap_window(void)
{
    uint32_t slots = machine->settings.ram < SMALL_MACHINE_BYTES ? 4 : 8;

    while (slots > 1 && slots * PAGE_SIZE > machine->settings.readahead)
        slots /= 2;
    return slots;
}

static bool needs_reading(uint32_t slot)
{
    return swap_slot_is_used(slot) && !swap_slot(slot)->page;
}

static bool needs_room(uint32_t slot)
{
    return needs_reading(slot) && !room_for_page(swap_slot(slot)->memcg);
}

bool read_swap_cache_async(uint32_t slot, bool ahead)
{
    if (needs_room(slot))
        reclaim_once(swap_slot(slot)->memcg);
    return !needs_reading(slot) || (!needs_room(slot) && swap_readpage(slot, ahead));
}

static enum status make_room_for(uint32_t slot)
{
    while (needs_room(slot))
        if (!direct_reclaim(swap_slot(slot)->memcg))
            return ENOMEM;
    return OK;
}

/* Readahead may sleep, and may or may not have fetched this page when it is done. */
static enum status swap_in(uint32_t slot, const struct vm_fault *vmf)
{
    RECLAIM_CALL(swapin_readahead, slot, vmf);
    current->major = true;
    if (make_room_for(slot) ||
        (needs_reading(slot) && !swap_readpage(slot, /*ahead=*/false)))
        return ENOMEM;
    return OK;
}

enum status read_swap_cache(uint32_t slot, const struct vm_fault *vmf,
                            struct page **page)
{
    TRACE_CALL();
    charge(COST_CACHE_LOOKUP);
    if (make_room_for(slot))
        return ENOMEM;
    *page = swap_slot(slot)->page;
    if (*page) {
        TRACE(swap_cache_hit, *page);
        if (machine->reclaim->swap_cache_hit)
            machine->reclaim->swap_cache_hit(*page, vmf);
    } else if (needs_reading(slot) && swap_in(slot, vmf)) {
        return ENOMEM;
    }
    *page = swap_slot(slot)->page;
    if (!*page)
        return OK; /* whatever named the slot has gone meanwhile */
    hold_page(*page);
    return wait_on_page_read(*page);
}

void try_to_free_swap(struct page *page)
{
    if (!page->swap_slot || swap_slot(page->swap_slot)->count > 0)
        return;
    page->dirty = true; /* it is the only copy now */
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
