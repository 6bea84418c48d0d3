/*
 * A queue is a tree in which each node knows the size of its subtree, so a take finds
 * any index in O(log n). Queues belong to the scenario, not to the kernel, so they take
 * no emulated RAM.
 */
#include "scenario/queue.h"

#include "lib/arena.h"

struct entry {
    struct rb_node rb;
    uint32_t subtree_size;
    struct queued mapping;
};

static struct entry *rb_entry(const struct rb_node *node)
{
    return container_of(node, struct entry, rb);
}

static uint32_t size_of(const struct rb_node *node)
{
    return node ? rb_entry(node)->subtree_size : 0;
}

static bool compute_size(struct rb_node *node)
{
    uint32_t old = size_of(node);

    rb_entry(node)->subtree_size =
        size_of(node->child[RB_LEFT]) + 1 + size_of(node->child[RB_RIGHT]);
    return size_of(node) != old;
}

static const struct rb_augment size_callbacks = {.recompute = compute_size};

void queue_push(struct queues *queues, struct queue *queue, struct queued mapping)
{
    struct entry *entry = arena_alloc(sizeof(*entry));

    entry->mapping = mapping;
    rb_insert(&queue->entries, &entry->rb, rb_extreme(queue->entries.node, RB_RIGHT),
              RB_RIGHT, &size_callbacks);
    queue->length++;
    queues->total++;
}

static struct entry *entry_at(const struct rb_node *node, uint32_t index)
{
    uint32_t older = size_of(node->child[RB_LEFT]);

    if (index == older)
        return rb_entry(node);
    return index < older ? entry_at(node->child[RB_LEFT], index)
                         : entry_at(node->child[RB_RIGHT], index - older - 1);
}

struct queued queue_take(struct queues *queues, struct queue *queue, uint32_t index)
{
    BUG_ON(index >= queue->length);
    struct entry *entry = entry_at(queue->entries.node, index);
    struct queued mapping = entry->mapping;

    rb_erase(&queue->entries, &entry->rb, &size_callbacks);
    arena_free(entry, sizeof(*entry));
    queue->length--;
    queues->total--;
    return mapping;
}
