/* malloc and free, as a process's C library has them. */
#pragma once

#include "lib/list.h"
#include "lib/rbtree.h"

struct name;
struct task_struct;

/* Where a chunk is. Those from the tcache to the bins are free. */
enum chunk_state {
    CHUNK_USED,
    CHUNK_MAPPED, /* in use, with a mapping of its own */
    CHUNK_TCACHE,
    CHUNK_FAST,
    CHUNK_UNSORTED,
    CHUNK_BINNED,
    CHUNK_TOP
};

/* Something in a tree that is sorted by a number. */
struct keyed {
    struct rb_node node;
    uint64_t key;
};

/* A block, with the size that stands before it. */
struct malloc_chunk {
    struct keyed place; /* its address */
    uint64_t size;
    enum chunk_state state;
    struct list_head link;   /* while it is free */
    const struct name *name; /* while it is in use: for the picture */
};

#define CHUNK_HEADER 16 /* bytes from a chunk's address to its block's */
#define CHUNK_ALIGNMENT 16
#define MIN_CHUNK 32
#define TCACHE_BINS 64
#define FAST_BINS 7

struct malloc_state {
    vaddr_t start, top, end; /* chunks lie in [start, top), and `end` is the break */
    uint64_t mmap_threshold, trim_threshold;
    struct rb_root chunks, mapped;
    uint32_t n_mmaps;
    uint64_t mmapped_mem; /* the bytes of `mapped` */
    uint64_t peak;        /* the most that those and the heap have been together */
    bool has_tcache;

    /* The free chunks, the newest first: see bins.c. */
    struct list_head tcache[TCACHE_BINS], fastbins[FAST_BINS], unsorted;
    uint8_t cached[TCACHE_BINS];
    struct rb_root bins;
    vaddr_t last_remainder;

    const struct name *label; /* what the scenario calls the heap */
};

#define for_each_chunk(chunk, tree)                                                    \
    rb_for_each_entry(struct malloc_chunk, chunk, tree, place.node)

/* Gives the block's address. If only the write of its header fails, that is still set.
 */
enum status libc_malloc(struct task_struct *task, uint64_t bytes,
                        const struct name *name, vaddr_t *block);
enum status libc_free(struct task_struct *task, vaddr_t block);

/* A child's heap is a copy of its parent's, and so is what malloc knows of it. */
struct malloc_state *malloc_state_dup(const struct malloc_state *parent);
/* Forgets every chunk. A thread that is inside malloc may still hold the struct. */
void malloc_state_reset(struct malloc_state *av);
