/* Small kernel objects, which use up emulated RAM at the emulated kernel's sizes. */
#pragma once

#include "frames/page.h"

enum cache_id {
    CACHE_VMA,
    CACHE_ANON_VMA,
    CACHE_ANON_VMA_CHAIN,
    CACHE_ANONMM,
    CACHE_PTE_CHAIN,
    CACHE_OTHER, /* for the objects of any other reverse map */
    NR_CACHES
};

/* One frame, cut into slots of one size. */
struct slab {
    struct list_head link; /* on one of its cache's lists */
    struct page *page;
    uint16_t inuse;
    uint16_t freelist; /* the slot that is handed out next */
    union slot {
        const void *object;
        uintptr_t next_free; /* doubled and made odd, to tell it from an object */
    } slots[];
};

struct kmem_cache {
    uint32_t object_bytes, per_frame;
    uint32_t objects, frames;
    struct list_head partial, full; /* its slabs */
};

static inline const void *object_in(const struct slab *slab, uint32_t slot)
{
    return slab->slots[slot].next_free % 2 ? NULL : slab->slots[slot].object;
}

/* Sets up the cache of VMAs. Each reverse map sets up its own. */
void kmem_cache_init(void);
/* Gives an object's size in a 32-bit and in a 64-bit kernel. */
void kmem_cache_create(enum cache_id id, uint32_t bytes_32, uint32_t bytes_64);

/* Returns `size` zeroed bytes, or NULL if the cache needs a frame and none is free. */
void *kmem_cache_alloc(enum cache_id id, size_t size);
void kmem_cache_free(enum cache_id id, void *object, size_t size);
/* The same in two steps, for an object whose struct must outlive its slot. */
void kmem_cache_release(enum cache_id id, const void *object);
void kmem_cache_discard(void *object, size_t size);
/* Whether the next allocation would have to reclaim, which no lock may be held for. */
bool kmem_cache_would_sleep(enum cache_id id);
