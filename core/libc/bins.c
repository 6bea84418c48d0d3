/*
 * Where free chunks wait, and which one a request gets. The quickest places come first.
 *
 *     tcache      up to 7 chunks of each size up to 1,040 bytes
 *     fast bins   any more, of up to 128 bytes
 *     unsorted    every other, once it is joined to its free neighbours
 *     bins        those that a request has passed over, by size. The best fit is split.
 *     the top     all that lies between the last chunk and the break
 *
 * A chunk in the first two looks used to its neighbours, so it is not joined to them.
 * That saves time, but one such chunk can keep a whole heap from shrinking.
 *
 * Unlike glibc: a bin for each size, where that has 126 for ranges of sizes. The same
 * chunk is chosen.
 */
#include "libc/chunk.h"

#define TCACHE_COUNT 7
#define MIN_LARGE 1024
#define MAX_SORTED 10000 /* by one request */

static uint64_t size_index(uint64_t size)
{
    return (size - MIN_CHUNK) / CHUNK_ALIGNMENT;
}

static void add_chunk(struct list_head *after, struct malloc_chunk *chunk,
                      enum chunk_state state)
{
    chunk->state = state;
    list_add(&chunk->link, after);
}

static struct malloc_chunk *newest(const struct list_head *list)
{
    return list_first_entry(list, struct malloc_chunk, link);
}

static struct malloc_chunk *oldest(const struct list_head *list)
{
    return list_last_entry(list, struct malloc_chunk, link);
}

static bool tcache_has_room(const struct malloc_state *av, uint64_t size)
{
    return av->has_tcache && size_index(size) < TCACHE_BINS &&
           av->cached[size_index(size)] < TCACHE_COUNT;
}

bool put_in_tcache(struct malloc_state *av, struct malloc_chunk *chunk)
{
    if (!tcache_has_room(av, chunk->size))
        return false;
    av->cached[size_index(chunk->size)]++;
    add_chunk(&av->tcache[size_index(chunk->size)], chunk, CHUNK_TCACHE);
    return true;
}

struct taken take_from_tcache(struct malloc_state *av, uint64_t size)
{
    uint64_t index = size_index(size);

    if (index >= TCACHE_BINS || av->cached[index] == 0)
        return (struct taken){0};
    av->cached[index]--;
    return (struct taken){unlink_chunk(av, newest(&av->tcache[index])), CHUNK_TCACHE,
                          0};
}

bool put_in_fastbin(struct malloc_state *av, struct malloc_chunk *chunk)
{
    if (size_index(chunk->size) >= FAST_BINS)
        return false;
    add_chunk(&av->fastbins[size_index(chunk->size)], chunk, CHUNK_FAST);
    return true;
}

static struct malloc_chunk *free_neighbour(const struct malloc_chunk *chunk,
                                           enum rb_side side)
{
    struct malloc_chunk *it = container_of(rb_step(&chunk->place.node, side),
                                           struct malloc_chunk, place.node);

    return it && it->state >= CHUNK_UNSORTED ? it : NULL;
}

struct merged merge_chunk(struct malloc_state *av, struct malloc_chunk *chunk)
{
    struct merged merged = {0};

    for (int side = RB_LEFT; side <= RB_RIGHT; side++) {
        struct malloc_chunk *neighbour = free_neighbour(chunk, side);

        if (!neighbour)
            continue;
        chunk_address(chunk) = MIN(chunk_address(chunk), chunk_address(neighbour));
        chunk->size += neighbour->size;
        delete_chunk(&av->chunks, unlink_chunk(av, neighbour));
        merged.neighbours++;
    }
    merged.address = chunk_address(chunk);
    merged.state = chunk_end(chunk) == av->top ? CHUNK_TOP : CHUNK_UNSORTED;
    merged.size = chunk->size + (merged.state == CHUNK_TOP ? top_size(av) : 0);
    if (merged.state == CHUNK_TOP) {
        av->top = merged.address;
        delete_chunk(&av->chunks, chunk);
    } else {
        add_chunk(&av->unsorted, chunk, CHUNK_UNSORTED);
    }
    return merged;
}

uint32_t malloc_consolidate(struct malloc_state *av)
{
    uint32_t chunks = 0;

    for (int i = 0; i < FAST_BINS; i++)
        for (; !list_empty(&av->fastbins[i]); chunks++)
            merge_chunk(av, unlink_chunk(av, newest(&av->fastbins[i])));
    return chunks;
}

/* The next chunk of just that size in a fast bin, or else in a small bin. Or NULL. */
static struct malloc_chunk *next_exact(const struct malloc_state *av, uint64_t size,
                                       enum chunk_state from)
{
    const struct bin *bin = container_of(first_from(&av->bins, size), struct bin, size);

    if (from == CHUNK_FAST)
        return size_index(size) < FAST_BINS ? newest(&av->fastbins[size_index(size)])
                                            : NULL;
    return size < MIN_LARGE && bin && bin->size.key == size ? oldest(&bin->chunks)
                                                            : NULL;
}

/* Whoever wants one will want more, so the others of that size move to the tcache. */
static struct taken take_exact(struct malloc_state *av, uint64_t size,
                               enum chunk_state from)
{
    struct malloc_chunk *chunk = next_exact(av, size, from);

    if (!chunk)
        return (struct taken){0};
    unlink_chunk(av, chunk);
    while (tcache_has_room(av, size) && next_exact(av, size, from))
        put_in_tcache(av, unlink_chunk(av, next_exact(av, size, from)));
    return (struct taken){chunk, from, 0};
}

/* What is too small to be a chunk stays with the block. */
static struct taken split_chunk(struct malloc_state *av, struct malloc_chunk *chunk,
                                uint64_t size)
{
    struct taken taken = {chunk, chunk->state, chunk->size - size};

    unlink_chunk(av, chunk);
    if (taken.rest < MIN_CHUNK)
        return (struct taken){chunk, taken.from, 0};
    chunk->size = size;
    add_chunk(&av->unsorted,
              new_chunk(&av->chunks, chunk_end(chunk), taken.rest, CHUNK_USED),
              CHUNK_UNSORTED);
    /* Small blocks that are asked for together then lie together. */
    if (size < MIN_LARGE)
        av->last_remainder = chunk_end(chunk);
    return taken;
}

static void put_in_bin(struct malloc_state *av, struct malloc_chunk *chunk)
{
    struct list_head *chunks = &bin_for(av, chunk->size)->chunks;

    /* In glibc the first of a large size also links the sizes, so it stays first. */
    add_chunk(chunk->size >= MIN_LARGE ? chunks->next : chunks, chunk, CHUNK_BINNED);
}

static struct taken sort_unsorted(struct malloc_state *av, uint64_t size)
{
    for (int sorted = 0; sorted < MAX_SORTED && !list_empty(&av->unsorted);) {
        struct malloc_chunk *chunk = oldest(&av->unsorted);

        if (size < MIN_LARGE && list_is_singular(&av->unsorted) &&
            chunk_address(chunk) == av->last_remainder &&
            chunk->size > size + MIN_CHUNK)
            return split_chunk(av, chunk, size);
        unlink_chunk(av, chunk);
        if (chunk->size != size) {
            put_in_bin(av, chunk);
            sorted++;
        } else if (!put_in_tcache(av, chunk)) {
            return (struct taken){chunk, CHUNK_UNSORTED, 0};
        }
    }
    return (struct taken){take_from_tcache(av, size).chunk, CHUNK_UNSORTED, 0};
}

/* Which of glibc's bins a large size belongs to. They widen as they go up. */
static uint64_t largebin_index(uint64_t size)
{
    static const struct {
        uint8_t shift, most, first;
    } widths[] = {{6, 48, 48}, {9, 20, 91}, {12, 10, 110}, {15, 4, 119}, {18, 2, 124}};

    for (size_t i = 0; i < sizeof(widths) / sizeof(widths[0]); i++)
        if (size >> widths[i].shift <= widths[i].most)
            return widths[i].first + (size >> widths[i].shift);
    return 126;
}

static struct taken take_best_fit(struct malloc_state *av, uint64_t size)
{
    const struct bin *bin = container_of(first_from(&av->bins, size), struct bin, size);

    if (!bin)
        return (struct taken){0};

    /* Among equals: the second in the request's own bin, and the last in any other. */
    bool own =
        size >= MIN_LARGE && largebin_index(size) == largebin_index(bin->size.key);
    const struct list_head *link = own && !list_is_singular(&bin->chunks)
                                       ? bin->chunks.next->next
                                       : bin->chunks.prev;

    return split_chunk(av, container_of(link, struct malloc_chunk, link), size);
}

/* The top must stay a chunk. */
static struct taken take_from_top(struct malloc_state *av, uint64_t size)
{
    if (top_size(av) < size + MIN_CHUNK)
        return (struct taken){0};
    av->top += size;
    return (struct taken){new_chunk(&av->chunks, av->top - size, size, CHUNK_USED),
                          CHUNK_TOP, top_size(av)};
}

struct taken take_from_arena(struct malloc_state *av, uint64_t size)
{
    struct taken taken = take_exact(av, size, CHUNK_FAST);

    if (!taken.chunk)
        taken = take_exact(av, size, CHUNK_BINNED);
    if (size >= MIN_LARGE)
        malloc_consolidate(av);
    while (!taken.chunk) {
        taken = sort_unsorted(av, size);
        if (!taken.chunk)
            taken = take_best_fit(av, size);
        if (!taken.chunk)
            taken = take_from_top(av, size);
        /* Before the kernel is asked, the fast bins' chunks may add up to enough. */
        if (!taken.chunk && !malloc_consolidate(av))
            break;
    }
    return taken;
}
