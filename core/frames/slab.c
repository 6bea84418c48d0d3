/*
 * A cache packs objects of one kind into frames. The object itself lives in the
 * arena; its cache holds as many frames as the real objects would fill.
 *
 * Unlike Linux: the frames are always perfectly packed. Real slabs get holes.
 */
#include "mmu/arch.h"
#include "time/costs.h"

const uint32_t object_sizes_64[] = {
    [CACHE_VMA] = 152, [CACHE_ANON_VMA] = 96, [CACHE_ANON_VMA_CHAIN] = 64};
const uint32_t object_sizes_32[] = {
    [CACHE_VMA] = 72, [CACHE_ANON_VMA] = 52, [CACHE_ANON_VMA_CHAIN] = 32};

static uint32_t frames_needed(enum cache_id id, uint32_t objects)
{
    uint32_t per_frame = (uint32_t)PAGE_SIZE / machine->arch->object_size[id];

    return (objects + per_frame - 1) / per_frame;
}

uint32_t kmem_cache_shortfall(enum cache_id id, uint32_t objects)
{
    const struct kmem_cache *cache = &machine->caches[id];

    return frames_needed(id, cache->objects + objects) - cache->frames;
}

static bool cache_grow(struct kmem_cache *cache)
{
    struct page *page = alloc_page(FRAME_SLAB);

    if (!page)
        return false;
    page->next = cache->first_frame;
    cache->first_frame = page;
    cache->frames++;
    machine->counters.nr_slab_unreclaimable++;
    return true;
}

static void cache_shrink(struct kmem_cache *cache)
{
    struct page *page = cache->first_frame;

    cache->first_frame = page->next;
    cache->frames--;
    machine->counters.nr_slab_unreclaimable--;
    put_page(page);
}

static uint32_t rmap_size(enum cache_id id)
{
    return id == CACHE_VMA ? 0 : machine->arch->object_size[id];
}

void *kmem_cache_alloc(enum cache_id id, size_t size)
{
    struct kmem_cache *cache = &machine->caches[id];

    if (should_fail_alloc())
        return NULL;
    if (kmem_cache_shortfall(id, 1) > 0 && !cache_grow(cache))
        return NULL;
    cache->objects++;
    charge(COST_OBJECT);
    machine->counters.rmap_bytes += rmap_size(id);
    return arena_alloc(size);
}

void kmem_cache_free(enum cache_id id, void *object, size_t size)
{
    struct kmem_cache *cache = &machine->caches[id];

    arena_free(object, size);
    cache->objects--;
    charge(COST_OBJECT);
    machine->counters.rmap_bytes -= rmap_size(id);
    if (frames_needed(id, cache->objects) < cache->frames)
        cache_shrink(cache);
}
