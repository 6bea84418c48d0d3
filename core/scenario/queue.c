/*
 * A queue is a tree of short arrays. Each node knows how many mappings its subtree
 * has, so a take finds any index in O(log n). Queues belong to the scenario, not to the
 * kernel, so they take no emulated RAM.
 */
#include "scenario/queue.h"

#include "lib/arena.h"

#define CHUNK_SIZE 14 /* which fills one of the arena's blocks */

struct chunk {
    struct rb_node rb;
    uint32_t subtree_size, count;
    struct queued mappings[CHUNK_SIZE];
};

static struct chunk *rb_chunk(const struct rb_node *node)
{
    return container_of(node, struct chunk, rb);
}

static uint32_t size_of(const struct rb_node *node)
{
    return node ? rb_chunk(node)->subtree_size : 0;
}

static bool compute_size(struct rb_node *node)
{
    uint32_t old = size_of(node);

    rb_chunk(node)->subtree_size = size_of(node->child[RB_LEFT]) +
                                   rb_chunk(node)->count +
                                   size_of(node->child[RB_RIGHT]);
    return size_of(node) != old;
}

static const struct rb_augment size_callbacks = {.recompute = compute_size};

static void resize_chunk(struct chunk *chunk, int change)
{
    chunk->count += change;
    for (const struct rb_node *node = &chunk->rb; node; node = node->parent)
        rb_chunk(node)->subtree_size += change;
}

void queue_push(struct queues *queues, struct queue *queue, struct queued mapping)
{
    struct rb_node *newest = rb_extreme(queue->chunks.node, RB_RIGHT);
    struct chunk *chunk = rb_chunk(newest);

    if (!chunk || chunk->count == CHUNK_SIZE) {
        chunk = arena_alloc(sizeof(*chunk));
        rb_insert(&queue->chunks, &chunk->rb, newest, RB_RIGHT, &size_callbacks);
    }
    chunk->mappings[chunk->count] = mapping;
    resize_chunk(chunk, +1);
    queue->length++;
    queues->total++;
}

/* Leaves *index as the place within that chunk. */
static struct chunk *chunk_at(const struct rb_node *node, uint32_t *index)
{
    for (;;) {
        uint32_t older = size_of(node->child[RB_LEFT]);

        if (*index < older) {
            node = node->child[RB_LEFT];
            continue;
        }
        *index -= older;
        if (*index < rb_chunk(node)->count)
            return rb_chunk(node);
        *index -= rb_chunk(node)->count;
        node = node->child[RB_RIGHT];
    }
}

struct queued queue_take(struct queues *queues, struct queue *queue, uint32_t index)
{
    BUG_ON(index >= queue->length);
    struct chunk *chunk = chunk_at(queue->chunks.node, &index);
    struct queued mapping = chunk->mappings[index];

    for (; index + 1 < chunk->count; index++)
        chunk->mappings[index] = chunk->mappings[index + 1];
    resize_chunk(chunk, -1);
    if (chunk->count == 0) {
        rb_erase(&queue->chunks, &chunk->rb, &size_callbacks);
        arena_free(chunk, sizeof(*chunk));
    }
    queue->length--;
    queues->total--;
    return mapping;
}
