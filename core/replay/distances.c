/*
 * LRU's misses with every number of frames, from one pass (Mattson and others, 1970).
 * With n frames LRU holds the n pages used last. So a reference hits if fewer than n
 * other pages have been used since its own last was. That is its "stack distance":
 *
 *     reference   A B C B B A
 *     distance    - - - 1 0 2      A hits with 3 frames or more
 *
 * Searching a stack would take a step for each of those pages. Here each use takes the
 * next leaf of a tree and gives up its last, and each node counts the pages below it:
 *
 *           3
 *       1       2         the pages to the right of A's leaf
 *     1   0   1   1       are summed on the way up from it
 *     A   .   C   B
 */
#include "machine.h"

struct distances {
    uint32_t *misses;  /* by frames - 1. Until the end, the hits by their distance */
    uint32_t *leaf_of; /* by page: 0 before its first use */
    uint32_t pages, leaves, next_leaf;
    uint32_t below[]; /* node n has the children 2n and 2n + 1. The root is 1 */
};

struct distances *begin_distances(void)
{
    uint32_t pages = (uint32_t)machine->replays.string->pages;
    uint32_t leaves = 2;

    /* Half of them are then free after each packing, which is therefore rare. */
    while (leaves < 2 * pages)
        leaves *= 2;

    struct distances *tree =
        arena_scratch(sizeof(*tree) + sizeof(uint32_t) * 2 * (leaves + pages));

    tree->pages = pages;
    tree->leaves = tree->next_leaf = leaves;
    tree->leaf_of = &tree->below[(size_t)2 * leaves];
    tree->misses = &tree->leaf_of[pages];
    return tree;
}

/* The leaves have run out, so the pages move to the first ones, in the same order. */
static void pack_leaves(struct distances *tree)
{
    uint32_t *below = tree->below, leaves = tree->leaves, next = leaves;

    /* For a moment, each leaf tells where its page is to go. */
    below[0] = 0;
    for (uint32_t leaf = leaves; leaf < 2 * leaves; leaf++) {
        next += below[leaf];
        below[leaf] = next - 1;
    }
    for (uint32_t page = 0; page < tree->pages; page++)
        tree->leaf_of[page] = below[tree->leaf_of[page]];
    for (size_t node = 2 * leaves - 1; node > 0; node--)
        below[node] =
            node >= leaves ? node < next : below[2 * node] + below[2 * node + 1];
    tree->next_leaf = next;
}

/* Returns the pages that it passes. No count changes above where the paths meet. */
static uint32_t move_page(uint32_t *below, uint32_t from, uint32_t to)
{
    uint32_t passed = 0;

    for (; from != to; from /= 2, to /= 2) {
        /* A left child adds its sibling. An `if` here would often be mispredicted. */
        passed += below[from | 1] * (1 - from % 2);
        below[from]--;
        below[to]++;
    }
    return passed;
}

void continue_distances(struct distances *tree, uint32_t from, uint32_t to)
{
    const uint32_t *each = machine->replays.string->each;

    for (uint32_t now = from; now < to; now++) {
        uint32_t *leaf = &tree->leaf_of[each[now]];

        if (tree->next_leaf == 2 * tree->leaves)
            pack_leaves(tree);

        /* A first use comes from node 0, which is no part of the tree. */
        uint32_t distance = move_page(tree->below, *leaf, tree->next_leaf);

        if (*leaf)
            tree->misses[distance]++;
        *leaf = tree->next_leaf++;
    }
}

const uint32_t *end_distances(struct distances *tree)
{
    uint32_t left = (uint32_t)machine->replays.string->count;

    for (uint32_t distance = 0; distance < tree->pages; distance++) {
        left -= tree->misses[distance];
        tree->misses[distance] = left;
    }
    return tree->misses;
}
