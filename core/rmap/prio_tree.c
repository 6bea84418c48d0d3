/*
 * The priority search tree of Linux 2.6.7 to 3.6 answers "which VMAs cover page x?" by
 * being two things at once:
 *
 * - A heap on the last page. No child ends later than its parent, so a node that ends
 *   before x rules out its whole subtree.
 * - A radix tree on the first page. Level n goes left or right by bit n, so a right
 *   branch that starts after x is ruled out too.
 *
 * It never needs balancing. A thousand processes that map the same pages of a library
 * share one node.
 *
 * Locks: the file's i_mmap_lock.
 * Unlike Linux: nodes are not part of the VMAs, and a wider index rebuilds the tree.
 */
#include "file/file.h"
#include "rmap/rmap.h"

/* 0 is left, 1 right: a bit of the first page or, after those, of the length. */
static int branch(const struct prio_tree *tree, const struct prio_tree_node *node,
                  int depth)
{
    pgoff_t key = depth < tree->index_bits ? node->first : node->last - node->first;

    return (int)(key >> (tree->index_bits - 1 - depth % tree->index_bits)) & 1;
}

static bool goes_above(const struct prio_tree_node *a, const struct prio_tree_node *b)
{
    return a->last > b->last || (a->last == b->last && a->first < b->first);
}

static void take_children(struct prio_tree_node *to, struct prio_tree_node *from)
{
    for (int side = 0; side < 2; side++) {
        to->child[side] = from->child[side];
        from->child[side] = NULL;
    }
}

/* Where the node being carried outranks one, they swap, and the loser is carried on. */
static void insert_node(struct prio_tree *tree, struct prio_tree_node *node)
{
    struct prio_tree_node **link = &tree->root;

    for (int depth = 0; *link; depth++) {
        struct prio_tree_node *here = *link;

        if (goes_above(node, here)) {
            take_children(node, here);
            *link = node;
            node = here;
        }
        link = &(*link)->child[branch(tree, node, depth)];
    }
    *link = node;
}

static void reinsert_subtree(struct prio_tree *tree, struct prio_tree_node *node)
{
    struct prio_tree_node orphans;

    if (!node)
        return;
    take_children(&orphans, node);
    insert_node(tree, node);
    reinsert_subtree(tree, orphans.child[0]);
    reinsert_subtree(tree, orphans.child[1]);
}

static void widen_index(struct prio_tree *tree, pgoff_t last)
{
    struct prio_tree_node *old = tree->root;

    if (tree->index_bits > 0 && last >> tree->index_bits == 0)
        return;
    do
        tree->index_bits++;
    while (last >> tree->index_bits);
    tree->root = NULL;
    reinsert_subtree(tree, old);
}

/* The pointer to the node for the key's range, or to the NULL that ends its path. */
static struct prio_tree_node **find_link(struct prio_tree *tree,
                                         const struct prio_tree_node *key)
{
    struct prio_tree_node **link = &tree->root;

    for (int depth = 0; *link; depth++) {
        if ((*link)->first == key->first && (*link)->last == key->last)
            break;
        link = &(*link)->child[branch(tree, key, depth)];
    }
    return link;
}

static struct prio_tree_node key_of(const struct vm_area_struct *vma)
{
    return (struct prio_tree_node){.first = vma->vm_pgoff,
                                   .last = vma->vm_pgoff + vma_pages(vma) - 1};
}

static void prio_tree_insert(struct vm_area_struct *vma)
{
    struct prio_tree *tree = &vma->vm_file->i_mmap_prio;
    struct prio_tree_node key = key_of(vma);

    widen_index(tree, key.last);
    struct prio_tree_node *node = *find_link(tree, &key);

    if (!node) {
        node = arena_alloc(sizeof(*node));
        *node = key;
        list_init(&node->vmas);
        insert_node(tree, node);
    }
    list_add_tail(&vma->prio_link, &node->vmas);
}

/* Takes a subtree's top node out. Its higher child moves up, and so on down. */
static struct prio_tree_node *pop_node(struct prio_tree_node **link)
{
    struct prio_tree_node *node = *link, **child = node->child;
    bool right_rises = !child[0] || (child[1] && goes_above(child[1], child[0]));
    int side = right_rises ? 1 : 0;

    *link = child[side] ? pop_node(&child[side]) : NULL;
    if (*link)
        take_children(*link, node);
    return node;
}

static void prio_tree_remove(struct vm_area_struct *vma)
{
    struct prio_tree_node key = key_of(vma);
    struct prio_tree_node **link = find_link(&vma->vm_file->i_mmap_prio, &key);

    list_del(&vma->prio_link);
    if (list_empty(&(*link)->vmas))
        arena_free(pop_node(link), sizeof(key));
}

/*
 * No range in the subtree starts before `floor`, and `half` is this level's bit.
 * Returns false once the walk is over.
 */
static bool walk_subtree(struct rmap_walk_control *walk,
                         const struct prio_tree_node *node, pgoff_t floor, pgoff_t half)
{
    pgoff_t index = walk->page->index;

    if (!node || node->last < index || floor > index)
        return true;
    if (node->first <= index)
        list_for_each_entry(struct vm_area_struct, vma, &node->vmas, prio_link)
            if (!visit_vma(walk, vma, /*group=*/0))
                return false;
    return walk_subtree(walk, node->child[0], floor, half / 2) &&
           walk_subtree(walk, node->child[1], floor + half, half / 2);
}

static void prio_tree_walk(struct rmap_walk_control *walk)
{
    const struct prio_tree *tree = &walk->page->file->i_mmap_prio;

    walk_subtree(walk, tree->root, 0, ((pgoff_t)1 << tree->index_bits) / 2);
}

const struct file_rmap prio_tree_file_rmap = {
    .link = prio_tree_insert,
    .unlink = prio_tree_remove,
    .walk = prio_tree_walk,
    .shape = SHAPE_PRIO_TREE,
};
