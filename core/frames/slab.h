/* Small kernel objects, which use up emulated RAM at the emulated kernel's sizes. */
#pragma once

#include "frames/page.h"

enum cache_id { CACHE_VMA, CACHE_ANON_VMA, CACHE_ANON_VMA_CHAIN, NR_CACHES };

/* An object's bytes in a 64-bit and a 32-bit kernel, by cache. */
extern const uint32_t object_sizes_64[NR_CACHES], object_sizes_32[NR_CACHES];

struct kmem_cache {
    uint32_t objects, frames;
    struct page *first_frame;
};

/* Returns `size` zeroed bytes, or NULL if the cache needs a frame and none is free. */
void *kmem_cache_alloc(enum cache_id id, size_t size);
void kmem_cache_free(enum cache_id id, void *object, size_t size);
/* The frames that the cache would have to take for that many more objects. */
uint32_t kmem_cache_shortfall(enum cache_id id, uint32_t objects);
