/*
 * The frame allocator. Free frames form a stack, so the last one freed is the first
 * handed out, while it is still likely to be in the CPU's caches.
 *
 * Unlike Linux: single frames only. Linux's per-CPU lists behave like this stack, but
 * a buddy allocator stands behind them to supply larger blocks.
 */
#include "machine.h"

void zone_init(pfn_t frames)
{
    machine->zone = (struct zone){.frames = frames, .first_unused = ZERO_PFN + 1};
    machine->counters.nr_free_pages = frames - 1;
    *pfn_to_page(ZERO_PFN) = (struct page){.use = FRAME_ZERO, .refcount = 1};
}

bool should_fail_alloc(void)
{
    return machine->zone.fail_nth && --machine->zone.fail_nth == 0;
}

static struct page *take_free_page(struct zone *zone)
{
    struct page *page = zone->free_list;

    if (page) {
        zone->free_list = page->next;
    } else if (zone->first_unused < zone->frames) {
        page = pfn_to_page(zone->first_unused++);
        page->value = 0;
    }
    return page;
}

struct page *alloc_page(enum frame_use use)
{
    struct page *page = should_fail_alloc() ? NULL : take_free_page(&machine->zone);

    if (!page)
        return NULL;
    /* The contents stay as the last owner left them: clearing is the caller's job. */
    *page = (struct page){.use = use, .refcount = 1, .value = page->value};
    machine->counters.nr_free_pages--;
    machine->counters.pgalloc++;
    return page;
}

bool put_page(struct page *page)
{
    BUG_ON(page->refcount <= 0);
    if (--page->refcount > 0)
        return false;

    BUG_ON(page->mapcount != 0);
    page->anon_vma = NULL;
    page->exclusive = false;
    page->next = machine->zone.free_list;
    machine->zone.free_list = page;
    machine->counters.nr_free_pages++;
    machine->counters.pgfree++;
    return true;
}
