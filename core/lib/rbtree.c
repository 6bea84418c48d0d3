/*
 * Two rules keep the tree's height under 2 log n:
 *
 *   1. a red node has no red child;
 *   2. every path from the root down passes the same number of black nodes.
 *
 * Each repair has a mirror image, so the code speaks of a side and its opposite.
 */
#include "lib/rbtree.h"

#include "trace/trace.h"

static enum rb_side opposite(enum rb_side side)
{
    return side == RB_LEFT ? RB_RIGHT : RB_LEFT;
}

static enum rb_side side_of(const struct rb_node *node)
{
    return node->parent->child[RB_RIGHT] == node ? RB_RIGHT : RB_LEFT;
}

static bool is_red(const struct rb_node *node)
{
    return node && node->red;
}

static void adopt(struct rb_node *parent, enum rb_side side, struct rb_node *child)
{
    parent->child[side] = child;
    if (child)
        child->parent = parent;
}

static void tell(const struct rb_augment *augment, const struct rb_node *node,
                 enum rb_change change)
{
    if (tracing_on() && augment && augment->watch)
        augment->watch(node, change);
}

/* Hangs `heir`, which may be NULL, where `node` hangs now. */
static void replace(struct rb_root *root, struct rb_node *node, struct rb_node *heir)
{
    if (node->parent) {
        adopt(node->parent, side_of(node), heir);
        return;
    }
    root->node = heir;
    if (heir)
        heir->parent = NULL;
}

/* Moves `node` down to one side; its child from the other side takes its place. */
static void rotate(struct rb_root *root, struct rb_node *node, enum rb_side side,
                   const struct rb_augment *augment)
{
    struct rb_node *riser = node->child[opposite(side)];

    replace(root, node, riser);
    adopt(node, opposite(side), riser->child[side]);
    adopt(riser, side, node);
    /* Every other subtree still has the same members. */
    if (augment) {
        augment->recompute(node);
        augment->recompute(riser);
    }
    tell(augment, node, RB_ROTATED);
}

/* Recomputes from `node` upwards, until a fact is the same or it meets `stop`. */
static void climb(struct rb_node *node, const struct rb_node *stop,
                  const struct rb_augment *augment)
{
    for (bool changed = true; augment && node != stop && changed; node = node->parent) {
        changed = augment->recompute(node);
        tell(augment, node, changed ? RB_CHANGED : RB_SAME);
    }
}

void rb_propagate(struct rb_node *node, const struct rb_augment *augment)
{
    climb(node, NULL, augment);
}

/* A new node is red, which can only break rule 1. */
static void repair_red_pair(struct rb_root *root, struct rb_node *node,
                            const struct rb_augment *augment)
{
    while (is_red(node->parent)) {
        struct rb_node *parent = node->parent, *grandparent = parent->parent;
        enum rb_side side = side_of(parent);
        struct rb_node *uncle = grandparent->child[opposite(side)];

        grandparent->red = true;
        if (is_red(uncle)) {
            parent->red = uncle->red = false;
            root->node->red = false;
            tell(augment, grandparent, RB_RECOLOURED);
            node = grandparent;
            continue;
        }
        if (side_of(node) != side)
            rotate(root, parent, side, augment);
        grandparent->child[side]->red = false;
        rotate(root, grandparent, opposite(side), augment);
        break;
    }
}

void rb_insert(struct rb_root *root, struct rb_node *node, struct rb_node *parent,
               enum rb_side side, const struct rb_augment *augment)
{
    *node = (struct rb_node){.red = parent != NULL};
    if (parent)
        adopt(parent, side, node);
    else
        root->node = node;
    if (augment)
        augment->recompute(node);
    tell(augment, node, RB_LINKED);
    rb_propagate(parent, augment);
    repair_red_pair(root, node, augment);
}

void rb_append(struct rb_root *root, struct rb_node *node)
{
    rb_insert(root, node, rb_extreme(root->node, RB_RIGHT), RB_RIGHT, NULL);
}

/* Paths down one side of `parent` are one black node short, against rule 2. */
static void repair_short_side(struct rb_root *root, struct rb_node *parent,
                              enum rb_side side, const struct rb_augment *augment)
{
    enum rb_side far = opposite(side);

    if (parent->child[far]->red) {
        parent->child[far]->red = false;
        parent->red = true;
        rotate(root, parent, side, augment);
    }
    struct rb_node *sibling = parent->child[far];
    if (!is_red(sibling->child[side]) && !is_red(sibling->child[far])) {
        /* Shorten the other side too, and pass the debt upwards. */
        bool paid = parent->red;

        sibling->red = true;
        parent->red = false;
        tell(augment, parent, RB_RECOLOURED);
        if (!paid && parent->parent)
            repair_short_side(root, parent->parent, side_of(parent), augment);
        return;
    }
    if (!is_red(sibling->child[far])) {
        rotate(root, sibling, far, augment);
        sibling = parent->child[far];
    }
    sibling->red = parent->red;
    sibling->child[far]->red = parent->red = false;
    rotate(root, parent, side, augment);
}

/*
 * Leaves `node`, which has two children, where its successor was: with one at most.
 * Returns that successor.
 */
static struct rb_node *swap_with_successor(struct rb_root *root, struct rb_node *node)
{
    struct rb_node *next = rb_extreme(node->child[RB_RIGHT], RB_LEFT);
    struct rb_node was = *next;

    replace(root, node, next);
    adopt(next, RB_LEFT, node->child[RB_LEFT]);
    if (was.parent == node) {
        adopt(next, RB_RIGHT, node);
    } else {
        adopt(next, RB_RIGHT, node->child[RB_RIGHT]);
        adopt(was.parent, RB_LEFT, node);
    }
    node->child[RB_LEFT] = NULL;
    adopt(node, RB_RIGHT, was.child[RB_RIGHT]);
    next->red = node->red;
    node->red = was.red;
    return next;
}

void rb_erase(struct rb_root *root, struct rb_node *node,
              const struct rb_augment *augment)
{
    struct rb_node *heir = node->child[RB_LEFT] && node->child[RB_RIGHT]
                               ? swap_with_successor(root, node)
                               : NULL;
    struct rb_node *parent = node->parent;
    struct rb_node *child = node->child[node->child[RB_LEFT] ? RB_LEFT : RB_RIGHT];
    enum rb_side side = parent ? side_of(node) : RB_LEFT;

    replace(root, node, child);
    rb_clear_node(node);
    if (child)
        child->red = false; /* an only child is red, and its parent was black */
    tell(augment, node, RB_ERASED);
    climb(parent, heir, augment);
    /* The heir's old fact was of another subtree, so an equal one proves nothing. */
    if (heir && augment) {
        augment->recompute(heir);
        tell(augment, heir, RB_CHANGED);
        rb_propagate(heir->parent, augment);
    }
    if (!child && parent && !node->red)
        repair_short_side(root, parent, side, augment);
}

struct rb_node *rb_extreme(struct rb_node *node, enum rb_side side)
{
    while (node && node->child[side])
        node = node->child[side];
    return node;
}

struct rb_node *rb_step(const struct rb_node *node, enum rb_side side)
{
    if (node->child[side])
        return rb_extreme(node->child[side], opposite(side));
    while (node->parent && side_of(node) == side)
        node = node->parent;
    return node->parent;
}

struct rb_node *rb_first_from(const struct rb_root *root, uint32_t key,
                              uint32_t (*key_of)(const struct rb_node *))
{
    struct rb_node *found = NULL;

    for (struct rb_node *node = root->node; node;) {
        if (key_of(node) >= key)
            found = node;
        node = node->child[found == node ? RB_LEFT : RB_RIGHT];
    }
    return found;
}
