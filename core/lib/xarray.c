/*
 * A radix tree. As in a page table, each level takes some bits of the index as a slot's
 * number, so a lookup compares nothing, and a range with no entries has no nodes.
 *
 *     index 0x1043 = 1, 1, 3       head --> [1] --> [1] --> [3] --> entry
 *
 * The tree gains a level on top when an index is too large for it.
 *
 * Unlike Linux: no marks or lockless readers, and only an empty tree loses height.
 */
#include "lib/xarray.h"

#include "lib/arena.h"

#define XA_CHUNK_SHIFT 6
#define XA_CHUNK_SIZE (1 << XA_CHUNK_SHIFT)
#define XA_MAX_HEIGHT (64 / XA_CHUNK_SHIFT + 1)

struct xa_node {
    void *slots[XA_CHUNK_SIZE];
    int count; /* of slots in use */
};

/* The bits of an index that the levels below a node of this height use up. */
static int shift_at(int height)
{
    return (height - 1) * XA_CHUNK_SHIFT;
}

static int slot_at(int height, uint64_t index)
{
    return (int)((index >> shift_at(height)) % XA_CHUNK_SIZE);
}

static bool has_room_for(const struct xarray *xa, uint64_t index)
{
    return xa->height > 0 && index >> shift_at(xa->height) < XA_CHUNK_SIZE;
}

void *xa_load(const struct xarray *xa, uint64_t index)
{
    void *found = has_room_for(xa, index) ? xa->head : NULL;

    for (int height = xa->height; found && height > 0; height--)
        found = ((struct xa_node *)found)->slots[slot_at(height, index)];
    return found;
}

static void xa_grow(struct xarray *xa)
{
    if (xa->head) {
        struct xa_node *node = arena_alloc(sizeof(*node));

        node->slots[0] = xa->head;
        node->count = 1;
        xa->head = node;
    }
    xa->height++;
}

void xa_insert(struct xarray *xa, uint64_t index, void *entry)
{
    void **slot = &xa->head;

    while (!has_room_for(xa, index))
        xa_grow(xa);
    for (int height = xa->height; height > 0; height--) {
        if (!*slot)
            *slot = arena_alloc(sizeof(struct xa_node));
        struct xa_node *node = *slot;

        slot = &node->slots[slot_at(height, index)];
        if (!*slot)
            node->count++;
    }
    BUG_ON(*slot);
    *slot = entry;
}

void xa_erase(struct xarray *xa, uint64_t index)
{
    /* The way down: slots[h] holds the node of height h, and slots[0] the entry. */
    void **slots[XA_MAX_HEIGHT + 1];

    BUG_ON(!has_room_for(xa, index));
    slots[xa->height] = &xa->head;
    for (int height = xa->height; height > 0; height--) {
        struct xa_node *node = *slots[height];

        slots[height - 1] = &node->slots[slot_at(height, index)];
        BUG_ON(!*slots[height - 1]);
    }
    *slots[0] = NULL;
    for (int height = 1; height <= xa->height; height++) {
        struct xa_node *node = *slots[height];

        if (--node->count > 0)
            return;
        arena_free(node, sizeof(*node));
        *slots[height] = NULL;
    }
    xa->height = 0;
}

static void *find_under(void *found, int height, uint64_t first)
{
    const struct xa_node *node = found;

    if (!found || height == 0)
        return found;
    for (int slot = slot_at(height, first); slot < XA_CHUNK_SIZE; slot++) {
        found = find_under(node->slots[slot], height - 1, first);
        if (found)
            return found;
        /* Only the first slot tried can hold indices that are too low. */
        first = 0;
    }
    return NULL;
}

void *xa_find(const struct xarray *xa, uint64_t first)
{
    return has_room_for(xa, first) ? find_under(xa->head, xa->height, first) : NULL;
}

void *xa_last(const struct xarray *xa)
{
    void *found = xa->head;

    for (int height = xa->height; height > 0; height--) {
        const struct xa_node *node = found;
        int slot = XA_CHUNK_SIZE - 1;

        while (!node->slots[slot])
            slot--;
        found = node->slots[slot];
    }
    return found;
}
