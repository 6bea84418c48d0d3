/* The host memory that holds the model's own structs. It is not the emulated RAM. */
#pragma once

#include "lib/types.h"

#define ARENA_CLASSES 64

struct arena {
    size_t heap_start, top; /* offsets from the arena's first byte */
    void *free_blocks[ARENA_CLASSES];
};

/* Returns zeroed memory. Never fails: the host stops the core instead. */
void *arena_alloc(size_t size);
void *arena_alloc_uncleared(size_t size);
void arena_free(void *block, size_t size);

/* Zeroed memory that is no part of the state, valid until the next call here. */
void *arena_scratch(size_t size);
