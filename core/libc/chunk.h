/* What the files of malloc share. None of these functions can stop. */
#pragma once

#include "libc/malloc.h"

#define chunk_address(chunk) ((chunk)->place.key)
#define chunk_end(chunk) (chunk_address(chunk) + (chunk)->size)
#define top_size(av) ((av)->end - (av)->top)

/* A chunk that has been found for a request, and what was cut off it. */
struct taken {
    struct malloc_chunk *chunk; /* NULL if none was */
    enum chunk_state from;
    uint64_t rest;
};

/* The free chunks of one size. */
struct bin {
    struct keyed size;
    struct list_head chunks;
};

/* chunk.c */

/* The first whose key is `key` or more, or NULL. */
struct keyed *first_from(const struct rb_root *tree, uint64_t key);
void insert_keyed(struct rb_root *tree, struct keyed *item);

struct malloc_chunk *new_chunk(struct rb_root *tree, vaddr_t address, uint64_t size,
                               enum chunk_state state);
void delete_chunk(struct rb_root *tree, struct malloc_chunk *chunk);
/* The chunk at just that address, or NULL. */
struct malloc_chunk *chunk_at(const struct rb_root *tree, vaddr_t address);
/* Makes the bin if there is none. */
struct bin *bin_for(struct malloc_state *av, uint64_t size);
/* Takes a free chunk off whichever list it is on. It counts as in use from then on. */
struct malloc_chunk *unlink_chunk(struct malloc_state *av, struct malloc_chunk *chunk);

/* bins.c */

struct taken take_from_tcache(struct malloc_state *av, uint64_t size);
/* From anywhere else, and last from the top. */
struct taken take_from_arena(struct malloc_state *av, uint64_t size);
/* Each returns false if the chunk is too large for it, or there is no room. */
bool put_in_tcache(struct malloc_state *av, struct malloc_chunk *chunk);
bool put_in_fastbin(struct malloc_state *av, struct malloc_chunk *chunk);

/* What a chunk has become, once joined to its free neighbours. */
struct merged {
    vaddr_t address;
    uint64_t size;
    enum chunk_state state; /* unsorted, or the top */
    uint32_t neighbours;
};

struct merged merge_chunk(struct malloc_state *av, struct malloc_chunk *chunk);
/* Does that for every chunk in the fast bins, and returns how many they were. */
uint32_t malloc_consolidate(struct malloc_state *av);
