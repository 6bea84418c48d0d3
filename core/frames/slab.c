/*
 * A VMA has 152 bytes, and a frame 4,096. So each kind of small object has a cache,
 * which takes whole frames, called slabs, and cuts each into slots of just that size.
 *
 *     partial   [ x x . x . . x . ] [ . . . x . . . . ]     new objects go here
 *     full      [ x x x x x x x x ]
 *
 * An object can never be moved, since other objects point at it. So a slab goes back
 * only when its last object has, and one live object keeps a whole frame.
 *
 * Locks in Linux: nearly none, since each CPU has a slab of its own.
 * Unlike Linux: a slab is always one frame, no CPU has its own, and an empty one is
 * freed at once. A frame here holds no bytes, so a slot points at its object's struct.
 */
#include "cgroup/memcontrol.h"
#include "mmu/arch.h"
#include "time/costs.h"

/* It stands before each struct. Linux finds both from the object's address. */
struct whereabouts {
    struct slab *slab;
    uintptr_t slot;
};

void kmem_cache_create(enum cache_id id, uint32_t bytes_32, uint32_t bytes_64)
{
    struct kmem_cache *cache = &machine->caches[id];

    cache->object_bytes = machine->arch->word_bytes == 4 ? bytes_32 : bytes_64;
    cache->per_frame = (uint32_t)PAGE_SIZE / cache->object_bytes;
}

void kmem_cache_init(void)
{
    for (int id = 0; id < NR_CACHES; id++) {
        list_init(&machine->caches[id].partial);
        list_init(&machine->caches[id].full);
    }
    kmem_cache_create(CACHE_VMA, /*bytes_32=*/72, /*bytes_64=*/152);
}

static size_t slab_size(const struct kmem_cache *cache)
{
    return sizeof(struct slab) + cache->per_frame * sizeof(union slot);
}

bool kmem_cache_would_sleep(enum cache_id id)
{
    return list_empty(&machine->caches[id].partial) && !frame_available();
}

static noinline bool new_slab(struct kmem_cache *cache)
{
    struct page *page = alloc_low_page(FRAME_SLAB, root_mem_cgroup);

    if (!page)
        return false;
    /* Another task may have made room while this one was reclaiming. */
    if (!list_empty(&cache->partial)) {
        put_page(page);
        return true;
    }

    struct slab *slab = page->slab = arena_alloc(slab_size(cache));

    slab->page = page;
    for (uint32_t slot = 0; slot < cache->per_frame; slot++)
        slab->slots[slot].next_free = 2 * (slot + 1) + 1;
    list_add(&slab->link, &cache->partial);
    cache->frames++;
    count_up(&machine->counters.nr_slab_unreclaimable,
             &machine->counters.peak_slab_pages);
    return true;
}

static void discard_slab(struct kmem_cache *cache, struct slab *slab)
{
    struct page *page = slab->page;

    list_del(&slab->link);
    arena_free(slab, slab_size(cache));
    cache->frames--;
    machine->counters.nr_slab_unreclaimable--;
    put_page(page);
}

static void count_objects(enum cache_id id, int change)
{
    machine->caches[id].objects += change;
    charge(COST_OBJECT);
    if (id == CACHE_VMA)
        machine->counters.nr_vmas += change;
    else
        machine->counters.rmap_bytes +=
            (int64_t)change * machine->caches[id].object_bytes;
}

static void move_slab(struct slab *slab, struct list_head *list)
{
    list_del(&slab->link);
    list_add(&slab->link, list);
}

void *kmem_cache_alloc(enum cache_id id, size_t size)
{
    struct kmem_cache *cache = &machine->caches[id];

    if (should_fail_alloc() || (list_empty(&cache->partial) && !new_slab(cache)))
        return NULL;

    struct slab *slab = container_of(cache->partial.next, struct slab, link);
    struct whereabouts *where = arena_alloc(sizeof(*where) + size);

    *where = (struct whereabouts){slab, slab->freelist};
    slab->freelist = (uint16_t)(slab->slots[where->slot].next_free / 2);
    slab->slots[where->slot].object = where + 1;
    if (++slab->inuse == cache->per_frame)
        move_slab(slab, &cache->full);
    count_objects(id, +1);
    return where + 1;
}

void kmem_cache_release(enum cache_id id, const void *object)
{
    struct kmem_cache *cache = &machine->caches[id];
    const struct whereabouts *where = (const struct whereabouts *)object - 1;
    struct slab *slab = where->slab;

    /* The slot that was freed last is used first, while it is in the CPU's caches. */
    slab->slots[where->slot].next_free = 2U * slab->freelist + 1;
    slab->freelist = (uint16_t)where->slot;
    count_objects(id, -1);
    if (slab->inuse-- == cache->per_frame)
        move_slab(slab, &cache->partial);
    if (slab->inuse == 0)
        discard_slab(cache, slab);
}

void kmem_cache_discard(void *object, size_t size)
{
    arena_free((struct whereabouts *)object - 1, sizeof(struct whereabouts) + size);
}

void kmem_cache_free(enum cache_id id, void *object, size_t size)
{
    kmem_cache_release(id, object);
    kmem_cache_discard(object, size);
}
