/*
 * The frame allocator. Free frames form a stack, so the last one freed is the first
 * handed out, while it is still likely to be in the CPU's caches.
 *
 * Three watermarks keep some frames free, since freeing one can itself need memory:
 *
 *     high   kswapd has done enough, and sleeps
 *     low    an allocation wakes kswapd, and goes ahead
 *     min    an allocation stops, and its task must reclaim for itself
 *
 * A 32-bit x86 kernel keeps only the first 896 MiB of RAM mapped, so all its own
 * structs must fit there. Here that "low memory" is only a budget.
 *
 * Locks in Linux: the zone's, which the per-CPU lists spare most allocations.
 * Unlike Linux: one zone. Linux's per-CPU lists behave like this stack, and a buddy
 * allocator stands behind them. Here a machine has one or the other (buddy.c).
 */
#include "frames/buddy.h"
#include "huge/huge.h"
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "time/lock.h"
#include "trace/trace.h"

#define STRUCT_PAGE_BYTES 32
#define KIB_PER_PAGE (PAGE_SIZE / 1024)

/* It grows with the square root of RAM, since a large machine needs a smaller share. */
static uint64_t default_min_free_kbytes(pfn_t frames)
{
    uint64_t ram_kib = frames * KIB_PER_PAGE;
    uint64_t kib = MIN(MAX(int_sqrt(16 * ram_kib), 128), 65536);

    /* Linux never meets a machine so small that its 128 KiB would be most of RAM. */
    return MIN(kib, ram_kib / 8);
}

static bool has_buddy(void)
{
    return unlikely(machine->settings.allocator == ALLOCATOR_BUDDY);
}

static void setup_watermarks(struct zone *zone)
{
    uint64_t kib = machine->settings.min_free_kbytes;
    uint32_t step = zone->frames * machine->reclaim->watermark_scale_factor / 10000;

    zone->pages_min =
        (kib ? kib : default_min_free_kbytes(zone->frames)) / KIB_PER_PAGE;
    zone->pages_low = zone->pages_min + MAX(zone->pages_min / 4, step);
    zone->pages_high = zone->pages_min + MAX(zone->pages_min / 2, 2 * step);
}

void reserve_per_frame(uint32_t bytes)
{
    struct zone *zone = &machine->zone;
    uint64_t frames =
        PAGE_ALIGN((machine->settings.ram >> PAGE_SHIFT) * bytes) >> PAGE_SHIFT;

    zone->low_frames -= MIN(frames, zone->low_frames);
    machine->counters.nr_free_low = zone->low_frames;
}

void zone_init(pfn_t frames)
{
    struct zone *zone = &machine->zone;

    *zone = (struct zone){.frames = frames, .first_unused = ZERO_PFN + 1};
    setup_watermarks(zone);
    zone->lru_lock = lock_create(LOCK_LRU, /*sleeps=*/false, "", 0);
    zone->low_frames =
        MIN(machine->arch->low_memory, machine->settings.low_memory) >> PAGE_SHIFT;
    reserve_per_frame(STRUCT_PAGE_BYTES);
    for (int i = 0; i < PAGE_WAIT_QUEUES; i++)
        list_init(&zone->page_waiters[i]);
    machine->counters.nr_free_pages = frames - 1;
    *pfn_to_page(ZERO_PFN) =
        (struct page){.use = FRAME_ZERO, .list = LRU_NONE, .refcount = 1};
    if (has_buddy())
        buddy_init(zone);
}

bool should_fail_alloc(void)
{
    return machine->zone.fail_nth && --machine->zone.fail_nth == 0;
}

bool zone_watermark_ok(uint64_t frames, uint32_t mark)
{
    return machine->counters.nr_free_pages >= frames + mark;
}

bool frame_available(void)
{
    if (zone_watermark_ok(1, machine->zone.pages_low))
        return true;
    wakeup_kswapd();
    return zone_watermark_ok(1, machine->zone.pages_min) || current->use_reserves;
}

bool room_for_page(const struct mem_cgroup *memcg)
{
    return frame_available() && !mem_cgroup_is_full(memcg);
}

static struct page *take_free_page(struct zone *zone)
{
    struct page *page = zone->free_list;

    if (page) {
        zone->free_list = page->next;
    } else if (zone->first_unused < zone->frames) {
        page = pfn_to_page(zone->first_unused++);
        *page = (struct page){0};
    }
    return page;
}

/* The contents stay as the last owner left them: clearing is the caller's job. */
static inline void prep_new_page(struct page *page, enum frame_use use,
                                 struct mem_cgroup *memcg)
{
    *page = (struct page){
        .use = use, .list = LRU_NONE, .refcount = 1, .value = page->value};
    mem_cgroup_charge(page, memcg);
    machine->counters.nr_free_pages--;
    machine->counters.pgalloc++;
}

static struct page *get_page_from_freelist(enum frame_use use, struct mem_cgroup *memcg,
                                           uint32_t *owner)
{
    struct page *page =
        has_buddy() ? rmqueue(&machine->zone, 0) : take_free_page(&machine->zone);

    if (!page)
        return NULL;
    *owner = page_owner(page);
    prep_new_page(page, use, memcg);
    charge(COST_ALLOC_PAGE);
    return page;
}

struct page *alloc_pages(enum frame_use use, struct mem_cgroup *memcg, int order)
{
    struct page *page = should_fail_alloc() ? NULL : rmqueue(&machine->zone, order);

    if (!page)
        return NULL;
    for (pfn_t i = 0; i < 1U << order; i++)
        prep_new_page(page + i, use, memcg);
    charge(COST_ALLOC_PAGE);
    return page;
}

struct page *alloc_page_uidkeep(enum frame_use use, struct mem_cgroup *memcg,
                                uint32_t *owner)
{
    if (should_fail_alloc())
        return NULL;
    if (!room_for_page(memcg) && !holds_spinlock(current) && !direct_reclaim(memcg))
        return NULL;
    return current->new_page = get_page_from_freelist(use, memcg, owner);
}

struct page *alloc_page_nowait(enum frame_use use, struct mem_cgroup *memcg)
{
    uint32_t owner;

    if (should_fail_alloc())
        return NULL;
    frame_available(); /* for kswapd's sake */
    return get_page_from_freelist(use, memcg, &owner);
}

struct page *alloc_page(enum frame_use use, struct mem_cgroup *memcg)
{
    uint32_t owner;

    return alloc_page_uidkeep(use, memcg, &owner);
}

struct page *alloc_low_page(enum frame_use use, struct mem_cgroup *memcg)
{
    bool limited = machine->arch->low_memory > 0;

    /* Processes' pages are in high memory, so evicting them would not help. */
    if (limited && machine->counters.nr_free_low == 0) {
        TRACE(low_memory_full, machine->counters.nr_free_pages);
        return NULL;
    }
    struct page *page = alloc_page(use, memcg);

    if (!page || !limited)
        return page;
    /* Others may have taken the last of it while this task was reclaiming. */
    if (machine->counters.nr_free_low == 0) {
        put_page(page);
        return NULL;
    }
    page->low = true;
    machine->counters.nr_free_low--;
    return page;
}

static inline void count_as_free(const struct page *page)
{
    if (page->low)
        machine->counters.nr_free_low++;
    mem_cgroup_uncharge(page);
    machine->zone.all_unreclaimable = false;
    machine->counters.nr_free_pages++;
    machine->counters.pgfree++;
}

void free_pages(struct page *first, int order)
{
    for (pfn_t i = 0; i < 1U << order; i++) {
        first[i].refcount = 0;
        count_as_free(first + i);
    }
    charge(COST_FREE_PAGE);
    free_one_page(&machine->zone, first, order);
}

static void free_page(struct page *page)
{
    if (has_buddy()) {
        free_pages(page, 0);
        return;
    }
    count_as_free(page);
    page->next = machine->zone.free_list;
    machine->zone.free_list = page;
    charge(COST_FREE_PAGE);
}

bool put_page(struct page *page)
{
    BUG_ON(page->refcount <= 0);
    if (--page->refcount > 0)
        return false;

    BUG_ON(page_mapped(page));
    del_page_from_lru(page);
    if (page->use == FRAME_ANON)
        page_forget_anon_rmap(page);
    page->mapping = NULL;
    page->exclusive = false;
    if (unlikely(page->compound))
        return put_part_of_huge_page(page);
    if (page->holds > 0)
        return false; /* release_page() will free it */
    free_page(page);
    return true;
}

void release_page(struct page *page)
{
    BUG_ON(page->holds <= 0);
    page->holds--;
    if (!page_is_free(page))
        return;
    free_page(page);
    TRACE(frame_free, page);
}
