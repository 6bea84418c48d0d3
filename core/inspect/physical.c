/* The questions about free blocks and slabs. */
#include "frames/buddy.h"
#include "huge/huge.h"
#include "inspect/inspect.h"
#include "task/task.h"
#include "trace/trace.h"

void describe_buddyinfo(void)
{
    for (int order = 0; machine->settings.allocator && order <= MAX_ORDER; order++)
        SEND(number, nr_free_blocks(&machine->zone, order));
}

static bool is_alike(const struct page *a, const struct page *b)
{
    return !page_is_free(b) && a->use == b->use && !b->compound &&
           (a->use != FRAME_ANON || a->mapping == b->mapping);
}

/* How many frames from this one on belong together. */
static pfn_t extent_of(pfn_t pfn, pfn_t end)
{
    const struct page *page = pfn_to_page(pfn);
    pfn_t count = 1;

    if (page->buddy || (page->use == FRAME_DRIVER && !page_is_free(page)))
        return 1U << page->index;
    if (page->compound)
        return HPAGE_NR;
    while (!page_is_free(page) && pfn + count < end && is_alike(page, page + count))
        count++;
    return count;
}

void describe_blocks(pfn_t first, pfn_t end)
{
    const struct zone *zone = &machine->zone;
    pfn_t pfn = first & ~((1U << MAX_ORDER) - 1),
          used_end = MIN(end, zone->first_unused);

    for (pfn_t count; machine->settings.allocator && pfn < used_end; pfn += count) {
        const struct page *page = pfn_to_page(pfn);
        bool named = page->use == FRAME_DRIVER && !page_is_free(page) && page->name;

        count = extent_of(pfn, used_end);
        if (pfn + count > first && (page->buddy || !page_is_free(page)))
            SEND(block, pfn, count, page->buddy, (enum frame_use)page->use,
                 page->compound, named ? page->name->text : "");
    }
    for (pfn_t count; machine->settings.allocator && pfn < MIN(end, zone->frames);
         pfn += count) {
        count = 1U << MIN(31 - __builtin_clz(zone->frames - pfn), MAX_ORDER);
        SEND(block, pfn, count, .free = true, .name = "");
    }
}

void describe_caches(void)
{
    for (int id = 0; id < NR_CACHES; id++) {
        const struct kmem_cache *cache = &machine->caches[id];

        if (cache->per_frame)
            SEND(cache, (enum cache_id)id, cache->object_bytes, cache->per_frame,
                 cache->objects, cache->frames);
    }
}

/* The slab on the list with the lowest frame above `after`, unless `best` is lower. */
static const struct slab *next_slab(const struct list_head *list,
                                    const struct page *after, const struct slab *best)
{
    list_for_each_entry(struct slab, slab, list, link)
        if (slab->page > after && (!best || slab->page < best->page))
            best = slab;
    return best;
}

void describe_slabs(uint32_t id, uint32_t limit)
{
    const struct kmem_cache *cache = &machine->caches[id % NR_CACHES];

    for (const struct page *after = pfn_to_page(ZERO_PFN); limit > 0; limit--) {
        const struct slab *slab =
            next_slab(&cache->full, after, next_slab(&cache->partial, after, NULL));

        if (!slab)
            return;
        after = slab->page;
        SEND(slab, page_to_pfn(slab->page), slab->inuse);
        for (uint32_t slot = 0; slot < cache->per_frame; slot++) {
            const struct vm_area_struct *vma = object_in(slab, slot);

            SEND(number, vma && id == CACHE_VMA && vma->vm_mm ? vma->vm_mm->owner->pid
                                                              : vma != NULL);
        }
    }
}
