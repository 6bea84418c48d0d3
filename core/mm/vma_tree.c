/*
 * A process's VMAs are kept twice, both in address order: in a list, to reach the
 * neighbours, and in a red-black tree, because every page fault must find one.
 * For area/gap_tree.c, each node also knows the largest gap in its subtree.
 *
 * Locks: mmap_sem, for reading to search and for writing to change.
 * Unlike Linux 6.1: this is the structure of 3.8 to 6.0. The maple tree that replaced
 * it gives the same answers.
 */
#include "area/area.h"
#include "machine.h"
#include "mm/overcommit.h"
#include "mm/vma.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

struct vm_area_struct *find_vma_counting(const struct mm_struct *mm, vaddr_t address,
                                         uint32_t *nodes)
{
    struct vm_area_struct *found = NULL;

    for (const struct rb_node *node = mm->mm_rb.node; node;) {
        struct vm_area_struct *vma = rb_vma(node);

        ++*nodes;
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

struct vm_area_struct *find_vma(const struct mm_struct *mm, vaddr_t address)
{
    uint32_t nodes = 0;

    return find_vma_counting(mm, address, &nodes);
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

void vma_gap_update(struct vm_area_struct *vma)
{
    TRACE_CALL();
    if (!machine->area->augment)
        return;
    TRACE(gap_resize, vma->vm_mm, vma, vma_gap(vma));
    rb_propagate(&vma->vm_rb, machine->area->augment);
}

void vma_gap_above_update(struct mm_struct *mm, const struct vm_area_struct *vma)
{
    /* The gap above a VMA belongs to the next one; above the last, to no node. */
    struct vm_area_struct *next = vma ? vma->vm_next : mm->mmap;

    if (next)
        vma_gap_update(next);
    else
        mm->highest_vm_end = vma ? vma->vm_end : 0;
}

void vma_link(struct vm_area_struct *vma)
{
    TRACE_CALL();
    struct mm_struct *mm = vma->vm_mm;
    struct rb_node *parent = NULL;
    enum rb_side side = RB_LEFT;

    /* The last left turn is at the next VMA, and the last right at the previous. */
    vma->vm_prev = vma->vm_next = NULL;
    for (struct rb_node *node = mm->mm_rb.node; node; node = node->child[side]) {
        parent = node;
        side = vma->vm_start < rb_vma(node)->vm_start ? RB_LEFT : RB_RIGHT;
        if (side == RB_LEFT)
            vma->vm_next = rb_vma(node);
        else
            vma->vm_prev = rb_vma(node);
    }
    if (vma->vm_prev)
        vma->vm_prev->vm_next = vma;
    else
        mm->mmap = vma;
    if (vma->vm_next)
        vma->vm_next->vm_prev = vma;
    mm->map_count++;
    vm_stat_account(vma, (int64_t)vma_pages(vma));
    link_file_vma(vma);
    rb_clear_node(&vma->vm_rb);
    /* First, since a rotation is right only if the gaps that it starts from are. */
    vma_gap_above_update(mm, vma);
    rb_insert(&mm->mm_rb, &vma->vm_rb, parent, side, machine->area->augment);
}

void vma_unlink(struct vm_area_struct *vma)
{
    TRACE_CALL();
    struct mm_struct *mm = vma->vm_mm;

    /* Rotations need true gaps, so the gap above it grows only after they are done. */
    rb_erase(&mm->mm_rb, &vma->vm_rb, machine->area->augment);
    if (vma->vm_prev)
        vma->vm_prev->vm_next = vma->vm_next;
    else
        mm->mmap = vma->vm_next;
    if (vma->vm_next)
        vma->vm_next->vm_prev = vma->vm_prev;
    mm->map_count--;
    vm_stat_account(vma, -(int64_t)vma_pages(vma));
    unlink_file_vma(vma);
    vma_gap_above_update(mm, vma->vm_prev);
}
