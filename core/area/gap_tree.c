/*
 * Finding a hole in O(log n). Each VMA owns the hole just below it, and each node of
 * the VMA tree knows the largest hole in its subtree (vma_tree.c keeps that true). So
 * the search can pass over a whole subtree without looking inside.
 *
 * Unlike Linux: recursive. The kernel's stack is small, so it loops instead.
 */
#include "area/area.h"
#include "machine.h"
#include "mm/vma.h"

/* Where the mapping would go in the hole [start, end), or 0 if it does not fit. */
static vaddr_t fit(const struct vm_unmapped_area_info *info, vaddr_t start, vaddr_t end)
{
    start = MAX(start, info->low_limit);
    end = MIN(end, info->high_limit);
    if (end < start + info->length)
        return 0;
    return info->topdown ? end - info->length : start;
}

/* Whether a hole on that side of `vma` could lie within the limits. */
static bool side_in_limits(const struct vm_unmapped_area_info *info,
                           const struct vm_area_struct *vma, enum rb_side side)
{
    if (side == RB_LEFT)
        return vma_gap_start(vma) >= info->low_limit + info->length;
    return vma->vm_end + info->length <= info->high_limit;
}

static vaddr_t search_subtree(const struct vm_unmapped_area_info *info,
                              const struct rb_node *node)
{
    if (!node || rb_vma(node)->rb_subtree_gap < info->length)
        return 0;

    const struct vm_area_struct *vma = rb_vma(node);
    enum rb_side first = info->topdown ? RB_RIGHT : RB_LEFT;
    enum rb_side last = info->topdown ? RB_LEFT : RB_RIGHT;
    vaddr_t address = 0;

    machine->counters.area_search_steps++;
    if (side_in_limits(info, vma, first))
        address = search_subtree(info, node->child[first]);
    if (!address)
        address = fit(info, vma_gap_start(vma), vma->vm_start);
    if (!address && side_in_limits(info, vma, last))
        address = search_subtree(info, node->child[last]);
    return address;
}

vaddr_t vm_unmapped_area(const struct mm_struct *mm,
                         const struct vm_unmapped_area_info *info)
{
    /* The hole above the last VMA belongs to no node. */
    const struct vm_area_struct *last = last_vma(mm);
    vaddr_t above = fit(info, last ? last->vm_end : 0, info->high_limit);

    if (info->topdown && above)
        return above;
    vaddr_t between = search_subtree(info, mm->mm_rb.node);
    return between ? between : above;
}
