/*
 * A process's VMAs are kept twice, both in address order: in a list, to reach the
 * neighbours, and in a red-black tree, because every page fault must find one.
 * Each node also knows the largest hole in its subtree, for area/gap_tree.c.
 *
 * Unlike Linux 6.1: this is the structure of 3.8 to 6.0. The maple tree that replaced
 * it gives the same answers.
 */
#include "mm/vma.h"
#include "rmap/rmap.h"

struct vm_area_struct *find_vma(const struct mm_struct *mm, vaddr_t address)
{
    struct vm_area_struct *found = NULL;

    for (const struct rb_node *node = mm->mm_rb.node; node;) {
        struct vm_area_struct *vma = rb_vma(node);

        if (vma->vm_end <= address) {
            node = node->child[RB_RIGHT];
        } else if (vma->vm_start <= address) {
            return vma;
        } else {
            found = vma;
            node = node->child[RB_LEFT];
        }
    }
    return found;
}

struct vm_area_struct *find_vma_intersection(const struct mm_struct *mm, vaddr_t start,
                                             vaddr_t end)
{
    struct vm_area_struct *vma = find_vma(mm, start);

    return vma && vma->vm_start < end ? vma : NULL;
}

struct vm_area_struct *vma_lookup(const struct mm_struct *mm, vaddr_t address)
{
    return find_vma_intersection(mm, address, address + 1);
}

struct vm_area_struct *last_vma(const struct mm_struct *mm)
{
    return rb_vma(rb_extreme(mm->mm_rb.node, RB_RIGHT));
}

static void compute_subtree_gap(struct rb_node *node)
{
    struct vm_area_struct *vma = rb_vma(node);
    uint64_t gap = vma->vm_start - vma_gap_start(vma);

    for (int side = RB_LEFT; side <= RB_RIGHT; side++)
        if (node->child[side])
            gap = MAX(gap, rb_vma(node->child[side])->rb_subtree_gap);
    vma->rb_subtree_gap = gap;
}

void vma_gap_update(struct vm_area_struct *vma)
{
    rb_propagate(&vma->vm_rb, compute_subtree_gap);
    /* The hole above a VMA belongs to the next one. */
    if (vma->vm_next)
        rb_propagate(&vma->vm_next->vm_rb, compute_subtree_gap);
}

void vma_link(struct vm_area_struct *vma)
{
    struct mm_struct *mm = vma->vm_mm;
    struct rb_node *parent = NULL;
    enum rb_side side = RB_LEFT;

    vma->vm_prev = vma->vm_next = NULL;
    for (struct rb_node *node = mm->mm_rb.node; node; node = node->child[side]) {
        parent = node;
        side = vma->vm_start < rb_vma(node)->vm_start ? RB_LEFT : RB_RIGHT;
        *(side == RB_LEFT ? &vma->vm_next : &vma->vm_prev) = rb_vma(node);
    }
    *(vma->vm_prev ? &vma->vm_prev->vm_next : &mm->mmap) = vma;
    if (vma->vm_next)
        vma->vm_next->vm_prev = vma;
    /* A new leaf's neighbours are its ancestors, so their gaps are recomputed too. */
    rb_insert(&mm->mm_rb, &vma->vm_rb, parent, side, compute_subtree_gap);
    link_file_vma(vma);
    mm->map_count++;
}

void vma_unlink(struct vm_area_struct *vma)
{
    struct mm_struct *mm = vma->vm_mm;

    rb_erase(&mm->mm_rb, &vma->vm_rb, compute_subtree_gap);
    *(vma->vm_prev ? &vma->vm_prev->vm_next : &mm->mmap) = vma->vm_next;
    if (vma->vm_next) {
        vma->vm_next->vm_prev = vma->vm_prev;
        rb_propagate(&vma->vm_next->vm_rb, compute_subtree_gap);
    }
    unlink_file_vma(vma);
    mm->map_count--;
}
