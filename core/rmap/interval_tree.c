/*
 * Since Linux 3.7, anon_vmas and files keep their VMAs in an interval tree: sorted by
 * each VMA's first page index, with each node knowing the highest index in its subtree.
 * After a mapping has been split into many VMAs, a walk then visits only those that
 * cover its page.
 *
 * VMAs that start at the same index stay in order of arrival: parents before children.
 *
 * Locks: that of the anon_vma or file whose tree it is.
 */
#include "rmap/interval_tree.h"

#include "file/file.h"
#include "rmap/rmap.h"

static pgoff_t last_index(const struct vm_area_struct *vma)
{
    return vma->vm_pgoff + vma_pages(vma) - 1;
}

static bool compute_subtree_last(struct rb_node *node)
{
    pgoff_t last = last_index(rb_interval(node)->vma);

    for (int side = RB_LEFT; side <= RB_RIGHT; side++)
        if (node->child[side])
            last = MAX(last, rb_interval(node->child[side])->rb_subtree_last);
    if (rb_interval(node)->rb_subtree_last == last)
        return false;
    rb_interval(node)->rb_subtree_last = last;
    return true;
}

static const struct rb_augment subtree_last = {.recompute = compute_subtree_last};

void interval_tree_insert(struct rb_root *root, struct interval *interval)
{
    struct rb_node *parent = NULL;
    enum rb_side side = RB_LEFT;

    for (struct rb_node *node = root->node; node; node = node->child[side]) {
        parent = node;
        side = interval->vma->vm_pgoff < rb_interval(node)->vma->vm_pgoff ? RB_LEFT
                                                                          : RB_RIGHT;
    }
    rb_insert(root, &interval->rb, parent, side, &subtree_last);
}

void interval_tree_remove(struct rb_root *root, struct interval *interval)
{
    rb_erase(root, &interval->rb, &subtree_last);
}

/* Returns false once the walk is over. */
static bool walk_subtree(struct rmap_walk_control *walk, const struct rb_node *node)
{
    pgoff_t index = walk->page->index;

    if (!node || rb_interval(node)->rb_subtree_last < index)
        return true;
    struct vm_area_struct *vma = rb_interval(node)->vma;

    if (!walk_subtree(walk, node->child[RB_LEFT]))
        return false;
    if (vma->vm_pgoff > index)
        return false; /* all that follow start too late as well */
    if (index <= last_index(vma) && !visit_vma(walk, vma, /*group=*/0))
        return false;
    return walk_subtree(walk, node->child[RB_RIGHT]);
}

void interval_tree_walk(const struct rb_root *root, struct rmap_walk_control *walk)
{
    walk_subtree(walk, root->node);
}

static void link_file(struct vm_area_struct *vma)
{
    interval_tree_insert(&vma->vm_file->i_mmap_tree, &vma->shared);
}

static void unlink_file(struct vm_area_struct *vma)
{
    interval_tree_remove(&vma->vm_file->i_mmap_tree, &vma->shared);
}

static void walk_file(struct rmap_walk_control *walk)
{
    interval_tree_walk(&walk->page->file->i_mmap_tree, walk);
}

const struct file_rmap interval_tree_file_rmap = {
    .link = link_file,
    .unlink = unlink_file,
    .walk = walk_file,
    .shape = SHAPE_INTERVAL_TREE,
};
