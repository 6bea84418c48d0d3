/*
 * A red-black tree whose nodes live inside the objects. The caller searches for the
 * place, and the tree keeps itself balanced.
 *
 * A tree may be "augmented": each node caches a fact about its whole subtree, such as
 * the largest gap below it. The caller then passes a function that recomputes one
 * node's fact from its children's, and the tree calls it wherever the shape changes.
 * The work stops at a node whose fact is the same, as its ancestors cannot change.
 */
#pragma once

#include "lib/types.h"

enum rb_side { RB_LEFT, RB_RIGHT };

struct rb_node {
    struct rb_node *parent, *child[2];
    bool red;
};

struct rb_root {
    struct rb_node *node;
};

/* What has just happened to a node. A rotation names the one that went down. */
enum rb_change { RB_LINKED, RB_ERASED, RB_CHANGED, RB_SAME, RB_ROTATED, RB_RECOLOURED };

struct rb_augment {
    /* Returns true if the node's fact has changed. */
    bool (*recompute)(struct rb_node *node);
    /* For a tree whose steps are shown, while they are; may be NULL. */
    void (*watch)(const struct rb_node *node, enum rb_change change);
};

/* A node that is in no tree points at itself. */
static inline void rb_clear_node(struct rb_node *node)
{
    node->parent = node;
}

static inline bool rb_empty_node(const struct rb_node *node)
{
    return node->parent == node;
}

/* Hangs `node` on an empty side of `parent`, which is NULL in an empty tree. */
void rb_insert(struct rb_root *root, struct rb_node *node, struct rb_node *parent,
               enum rb_side side, const struct rb_augment *augment);
/* Adds `node` after every other. */
void rb_append(struct rb_root *root, struct rb_node *node);
void rb_erase(struct rb_root *root, struct rb_node *node,
              const struct rb_augment *augment);
/* Recomputes the cached facts from `node` upwards, as far as they change. */
void rb_propagate(struct rb_node *node, const struct rb_augment *augment);

/* The node furthest to one side of a subtree, or NULL if it is empty. */
struct rb_node *rb_extreme(struct rb_node *node, enum rb_side side);
/* The next node in order (RB_RIGHT) or the previous (RB_LEFT), or NULL. */
struct rb_node *rb_step(const struct rb_node *node, enum rb_side side);

/* In a tree sorted by `key_of`, the first node whose key is `key` or more, or NULL. */
struct rb_node *rb_first_from(const struct rb_root *root, uint32_t key,
                              uint32_t (*key_of)(const struct rb_node *));

#define rb_for_each_entry(type, it, root, member)                                      \
    for (type *it = container_of(rb_extreme((root)->node, RB_LEFT), type, member); it; \
         it = container_of(rb_step(&it->member, RB_RIGHT), type, member))
