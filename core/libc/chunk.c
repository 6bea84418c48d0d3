/*
 * The record of a process's chunks.
 *
 * Unlike glibc: that keeps a chunk's size and links in the heap itself, just before and
 * inside the block. A page here holds one number, so they are kept beside it, in trees.
 */
#include "libc/chunk.h"

#include "lib/arena.h"

#define INITIAL_THRESHOLD (128ULL << 10)

static struct keyed *keyed_of(const struct rb_node *node)
{
    return container_of(node, struct keyed, node);
}

struct keyed *first_from(const struct rb_root *tree, uint64_t key)
{
    struct keyed *found = NULL;

    for (const struct rb_node *node = tree->node; node;) {
        bool will_do = keyed_of(node)->key >= key;

        if (will_do)
            found = keyed_of(node);
        node = node->child[will_do ? RB_LEFT : RB_RIGHT];
    }
    return found;
}

void insert_keyed(struct rb_root *tree, struct keyed *item)
{
    struct rb_node *parent = NULL;
    enum rb_side side = RB_LEFT;

    for (struct rb_node *node = tree->node; node; node = node->child[side]) {
        parent = node;
        side = item->key < keyed_of(node)->key ? RB_LEFT : RB_RIGHT;
    }
    rb_insert(tree, &item->node, parent, side, NULL);
}

struct malloc_chunk *new_chunk(struct rb_root *tree, vaddr_t address, uint64_t size,
                               enum chunk_state state)
{
    struct malloc_chunk *chunk = arena_alloc(sizeof(*chunk));

    *chunk = (struct malloc_chunk){.place.key = address, .size = size, .state = state};
    insert_keyed(tree, &chunk->place);
    return chunk;
}

void delete_chunk(struct rb_root *tree, struct malloc_chunk *chunk)
{
    rb_erase(tree, &chunk->place.node, NULL);
    arena_free(chunk, sizeof(*chunk));
}

struct malloc_chunk *chunk_at(const struct rb_root *tree, vaddr_t address)
{
    struct keyed *found = first_from(tree, address);

    return found && found->key == address
               ? container_of(found, struct malloc_chunk, place)
               : NULL;
}

struct bin *bin_for(struct malloc_state *av, uint64_t size)
{
    struct bin *bin = container_of(first_from(&av->bins, size), struct bin, size);

    if (bin && bin->size.key == size)
        return bin;
    bin = arena_alloc(sizeof(*bin));
    bin->size.key = size;
    list_init(&bin->chunks);
    insert_keyed(&av->bins, &bin->size);
    return bin;
}

static void delete_bin(struct malloc_state *av, struct bin *bin)
{
    rb_erase(&av->bins, &bin->size.node, NULL);
    arena_free(bin, sizeof(*bin));
}

struct malloc_chunk *unlink_chunk(struct malloc_state *av, struct malloc_chunk *chunk)
{
    list_del(&chunk->link);
    if (chunk->state == CHUNK_BINNED && list_empty(&bin_for(av, chunk->size)->chunks))
        delete_bin(av, bin_for(av, chunk->size));
    chunk->state = CHUNK_USED;
    return chunk;
}

static void delete_chunks(struct rb_root *tree)
{
    while (tree->node)
        delete_chunk(tree, container_of(tree->node, struct malloc_chunk, place.node));
}

void malloc_state_reset(struct malloc_state *av)
{
    delete_chunks(&av->chunks);
    delete_chunks(&av->mapped);
    while (av->bins.node)
        delete_bin(av, container_of(av->bins.node, struct bin, size.node));
    *av = (struct malloc_state){.label = av->label,
                                .mmap_threshold = INITIAL_THRESHOLD,
                                .trim_threshold = INITIAL_THRESHOLD};
    for (int i = 0; i < TCACHE_BINS; i++)
        list_init(&av->tcache[i]);
    for (int i = 0; i < FAST_BINS; i++)
        list_init(&av->fastbins[i]);
    list_init(&av->unsorted);
}

static void copy_chunks(struct rb_root *to, const struct rb_root *from)
{
    *to = (struct rb_root){0};
    for_each_chunk(chunk, from)
        new_chunk(to, chunk_address(chunk), chunk->size, chunk->state)->name =
            chunk->name;
}

static noinline void copy_list(const struct malloc_state *av, struct list_head *to,
                               const struct list_head *from)
{
    list_init(to);
    list_for_each_entry(struct malloc_chunk, chunk, from, link)
        list_add_tail(&chunk_at(&av->chunks, chunk_address(chunk))->link, to);
}

struct malloc_state *malloc_state_dup(const struct malloc_state *parent)
{
    struct malloc_state *av = arena_alloc(sizeof(*av));

    *av = *parent;
    av->bins = (struct rb_root){0};
    copy_chunks(&av->chunks, &parent->chunks);
    copy_chunks(&av->mapped, &parent->mapped);
    for (int i = 0; i < TCACHE_BINS; i++)
        copy_list(av, &av->tcache[i], &parent->tcache[i]);
    for (int i = 0; i < FAST_BINS; i++)
        copy_list(av, &av->fastbins[i], &parent->fastbins[i]);
    copy_list(av, &av->unsorted, &parent->unsorted);
    rb_for_each_entry(struct bin, bin, &parent->bins, size.node)
        copy_list(av, &bin_for(av, bin->size.key)->chunks, &bin->chunks);
    return av;
}
