/*
 * The buddy allocator. A block has 2^order frames, and starts at a multiple of that.
 * So each has one "buddy", the other half of the next larger block, whose number
 * differs from its own in one bit.
 *
 *     order 3   [ 8                 ]
 *     order 2   [ 8       ][ 12     ]     12 = 8 ^ 4
 *     order 1   [ 8 ][ 10 ]               10 = 8 ^ 2
 *
 * A request takes the smallest free block that will do, and halves it until it fits. A
 * freed block is joined to its buddy for as long as that is free too. Nothing else is
 * ever joined, so one frame in use spoils every block that it lies in.
 *
 * Locks in Linux: the zone's.
 * Unlike Linux: no per-CPU lists in front, no lists apart for pages that can be moved,
 * and no compaction. The lists of a large RAM are filled only as they run dry.
 */
#include "frames/buddy.h"

#include "machine.h"
#include "trace/trace.h"

#define FRAMES_AT_BOOT (4U << MAX_ORDER)

static void add_to_free_list(struct zone *zone, struct page *page, int order)
{
    page->buddy = true;
    page->index = (pgoff_t)order;
    list_add(&page->lru, &zone->free_area[order].free_list);
    zone->free_area[order].nr_free++;
}

static void del_from_free_list(struct zone *zone, struct page *page)
{
    page->buddy = false;
    list_del(&page->lru);
    zone->free_area[page->index].nr_free--;
}

/* The largest block that starts at `pfn`, and ends by `end`. */
static int largest_order(pfn_t pfn, pfn_t end)
{
    return MIN(MIN(__builtin_ctz(pfn), 31 - __builtin_clz(end - pfn)), MAX_ORDER);
}

static void add_unused(struct zone *zone, pfn_t end)
{
    while (zone->first_unused < end) {
        int order = largest_order(zone->first_unused, end);
        struct page *page = pfn_to_page(zone->first_unused);

        for (pfn_t i = 0; i < 1U << order; i++)
            page[i] = (struct page){.list = LRU_NONE};
        zone->first_unused += 1U << order;
        add_to_free_list(zone, page, order);
        /* Last on its list, so that low frames are used first. */
        list_del(&page->lru);
        list_add_tail(&page->lru, &zone->free_area[order].free_list);
    }
}

void buddy_init(struct zone *zone)
{
    for (int order = 0; order <= MAX_ORDER; order++)
        list_init(&zone->free_area[order].free_list);
    add_unused(zone, MIN(zone->frames, FRAMES_AT_BOOT));
}

/* Keeps the lower half each time. */
static void expand(struct zone *zone, struct page *page, int order, int wanted)
{
    for (; order > wanted; order--) {
        add_to_free_list(zone, page + (1U << (order - 1)), order - 1);
        TRACE(block_split, page_to_pfn(page), (uint64_t)order - 1, (uint64_t)wanted);
    }
}

static struct page *smallest_block(const struct zone *zone, int order)
{
    for (; order <= MAX_ORDER; order++)
        if (zone->free_area[order].nr_free > 0)
            return list_first_entry(&zone->free_area[order].free_list, struct page,
                                    lru);
    return NULL;
}

struct page *rmqueue(struct zone *zone, int order)
{
    TRACE_CALL();
    if (!smallest_block(zone, order))
        add_unused(zone, MIN(zone->frames, zone->first_unused + (1U << MAX_ORDER)));

    struct page *page = smallest_block(zone, order);

    if (!page) {
        TRACE(no_block, (uint64_t)order, machine->counters.nr_free_pages);
        return NULL;
    }
    del_from_free_list(zone, page);
    TRACE(block_taken, page_to_pfn(page), page->index, (uint64_t)order);
    expand(zone, page, (int)page->index, order);
    return page;
}

static bool is_free_block(const struct zone *zone, pfn_t pfn, int order)
{
    return pfn < zone->first_unused && pfn_to_page(pfn)->buddy &&
           pfn_to_page(pfn)->index == (pgoff_t)order;
}

void free_one_page(struct zone *zone, struct page *page, int order)
{
    TRACE_CALL();
    pfn_t pfn = page_to_pfn(page);

    TRACE(block_returned, pfn, (uint64_t)order);
    for (; order < MAX_ORDER && is_free_block(zone, pfn ^ 1U << order, order);
         order++) {
        del_from_free_list(zone, pfn_to_page(pfn ^ 1U << order));
        pfn &= ~(1U << order);
        TRACE(block_joined, pfn, (uint64_t)order + 1);
    }
    add_to_free_list(zone, pfn_to_page(pfn), order);
    TRACE(block_listed, pfn, (uint64_t)order);
}

uint32_t nr_free_blocks(const struct zone *zone, int order)
{
    pfn_t unused = (zone->frames - zone->first_unused) >> order;

    return zone->free_area[order].nr_free + (order == MAX_ORDER ? unused : unused & 1);
}
