/*
 * A cache packs objects of one kind into frames. The object itself lives in the
 * arena; its cache holds as many frames as the real objects would fill.
 *
 * Unlike Linux: the frames are always perfectly packed. Real slabs get holes.
 */
#include "cgroup/memcontrol.h"
#include "mmu/arch.h"
#include "time/costs.h"

void kmem_cache_create(enum cache_id id, uint32_t bytes_32, uint32_t bytes_64)
{
    struct kmem_cache *cache = &machine->caches[id];

    cache->object_bytes = machine->arch->word_bytes == 4 ? bytes_32 : bytes_64;
    cache->per_frame = (uint32_t)PAGE_SIZE / cache->object_bytes;
}

void kmem_cache_init(void)
{
    kmem_cache_create(CACHE_VMA, /*bytes_32=*/72, /*bytes_64=*/152);
}

static uint32_t frames_needed(enum cache_id id, uint32_t objects)
{
    uint32_t per_frame = machine->caches[id].per_frame;

    return (objects + per_frame - 1) / per_frame;
}

static bool is_full(const struct kmem_cache *cache)
{
    return cache->objects == cache->frames * cache->per_frame;
}

bool kmem_cache_would_sleep(enum cache_id id)
{
    return is_full(&machine->caches[id]) && !frame_available();
}

static bool cache_grow(struct kmem_cache *cache)
{
    struct page *page = alloc_low_page(FRAME_SLAB, root_mem_cgroup);

    if (!page)
        return false;
    /* Another task may have made room while this one was reclaiming. */
    if (!is_full(cache)) {
        put_page(page);
        return true;
    }
    page->next = cache->first_frame;
    cache->first_frame = page;
    cache->frames++;
    count_up(&machine->counters.nr_slab_unreclaimable,
             &machine->counters.peak_slab_pages);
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

void *kmem_cache_alloc(enum cache_id id, size_t size)
{
    struct kmem_cache *cache = &machine->caches[id];

    if (should_fail_alloc())
        return NULL;
    if (is_full(cache) && !cache_grow(cache))
        return NULL;
    cache->objects++;
    charge(COST_OBJECT);
    if (id == CACHE_VMA)
        machine->counters.nr_vmas++;
    else
        machine->counters.rmap_bytes += cache->object_bytes;
    return arena_alloc(size);
}

void kmem_cache_free(enum cache_id id, void *object, size_t size)
{
    arena_free(object, size);
    kmem_cache_uncharge(id);
}

void kmem_cache_uncharge(enum cache_id id)
{
    struct kmem_cache *cache = &machine->caches[id];

    cache->objects--;
    charge(COST_OBJECT);
    if (id == CACHE_VMA)
        machine->counters.nr_vmas--;
    else
        machine->counters.rmap_bytes -= cache->object_bytes;
    if (frames_needed(id, cache->objects) < cache->frames)
        cache_shrink(cache);
}
