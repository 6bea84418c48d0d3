/* Slabs, the buddy allocator's blocks, and huge pages. */
#include "check/audit.h"
#include "huge/huge.h"

static uint32_t audit_slab(struct audit *audit, const struct kmem_cache *cache,
                           const struct slab *slab, bool full)
{
    uint32_t objects = 0, free = 0;

    for (uint32_t slot = 0; slot < cache->per_frame; slot++)
        objects += object_in(slab, slot) != NULL;
    for (uintptr_t slot = slab->freelist;
         slot < cache->per_frame && free <= cache->per_frame;
         slot = slab->slots[slot].next_free / 2)
        free++;
    must(audit, objects == slab->inuse && objects + free == cache->per_frame,
         "a slab's free list does not have its free slots");
    must(audit, objects > 0 && (free == 0) == full, "a slab is on the wrong list");
    must(audit,
         slab->page->use == FRAME_SLAB && slab->page->slab == slab &&
             audit->frames[page_to_pfn(slab->page)].holders++ == 0,
         "a slab does not have a frame of its own");
    return objects;
}

uint64_t audit_slabs(struct audit *audit, const struct kmem_cache *cache)
{
    uint64_t frames = 0, objects = 0;

    for (int full = 0; full < 2; full++) {
        list_for_each_entry(struct slab, slab, full ? &cache->full : &cache->partial,
                            link) {
            objects += audit_slab(audit, cache, slab, full);
            frames++;
        }
    }
    must(audit, frames == cache->frames && objects == cache->objects,
         "a cache's slabs do not hold its objects");
    return frames;
}

static void hold_block(struct audit *audit, pfn_t first, int order)
{
    if (must(audit,
             first % (1U << order) == 0 &&
                 first + (1U << order) <= machine->zone.first_unused,
             "a block is not aligned to its size"))
        for (pfn_t pfn = first; pfn < first + (1U << order); pfn++)
            must(audit, audit->frames[pfn].holders++ == 0, "two blocks overlap");
}

static uint64_t audit_free_area(struct audit *audit, int order)
{
    const struct free_area *area = &machine->zone.free_area[order];
    uint64_t blocks = 0;

    list_for_each_entry(struct page, page, &area->free_list, lru) {
        pfn_t buddy = page_to_pfn(page) ^ 1U << order;

        if (!must(audit,
                  page->buddy && page->index == (pgoff_t)order && page_is_free(page),
                  "a block is on a free list that it does not name"))
            break;
        must(audit,
             order == MAX_ORDER || buddy >= machine->zone.first_unused ||
                 !pfn_to_page(buddy)->buddy || pfn_to_page(buddy)->index != page->index,
             "two free buddies have not been joined");
        hold_block(audit, page_to_pfn(page), order);
        blocks++;
    }
    must(audit, blocks == area->nr_free, "a count of free blocks is wrong");
    return blocks << order;
}

uint64_t audit_blocks(struct audit *audit)
{
    uint64_t free = 0;

    if (machine->settings.allocator != ALLOCATOR_BUDDY)
        return 0;
    for (int order = 0; order <= MAX_ORDER; order++)
        free += audit_free_area(audit, order);
    for (pfn_t pfn = 0; pfn < machine->zone.first_unused; pfn++) {
        const struct page *page = pfn_to_page(pfn);

        if (page->use == FRAME_DRIVER && !page_is_free(page) && page->name)
            hold_block(audit, pfn, (int)page->index);
    }
    if (machine->huge_zero_page) {
        hold_block(audit, page_to_pfn(machine->huge_zero_page), HPAGE_ORDER);
        for_each_subpage(page, machine->huge_zero_page)
            must(audit, page->value == 0, "the huge zero page was written");
    }
    return free;
}

void audit_huge_pages(struct audit *audit)
{
    for (pfn_t pfn = 0;
         machine->settings.thp && pfn + HPAGE_NR <= machine->zone.first_unused;
         pfn += HPAGE_NR) {
        struct page *head = pfn_to_page(pfn);
        uint32_t parts = 0, live = 0;

        for_each_subpage(page, head) {
            parts += page->compound;
            live += page->refcount > 0;
            must(audit,
                 !page->compound || (page->use == FRAME_ANON && !page->swap_slot),
                 "part of a huge page is in a cache");
        }
        must(audit, parts == 0 || parts == HPAGE_NR,
             "a huge page is split only in part");
        must(audit,
             parts == 0 || (live > 0 && head[0].pte.tally == live &&
                            head[1].pte.tally == (uint32_t)audit->frames[pfn].pmds),
             "a huge page's counts are wrong");
    }
}
