/*
 * Finding a gap in O(log n), as Linux 3.8 to 6.0 did. Each VMA owns the gap just
 * below it, its gap, and each node of the VMA tree knows the largest gap in its
 * subtree. So the search can pass over a whole subtree without looking inside.
 *
 *                 b: gap 1, largest 6
 *                /                   \
 *     a: gap 2, largest 2      c: gap 6, largest 6
 *
 *     . . [ a ] . [ b ] . . . . . . [ c ]
 *
 * The price is upkeep: whenever a gap changes, the news must climb towards the root.
 *
 * Locks: mmap_sem for writing.
 * Unlike Linux: recursive. The kernel's stack is small, so it loops instead.
 */
#include "area/area.h"
#include "mm/vma.h"
#include "time/costs.h"
#include "trace/trace.h"

/* A gap this large has room for the mapping, whatever the colour that it starts in. */
static uint64_t needed(const struct vm_unmapped_area_info *info)
{
    return info->length + info->align_mask;
}

/* Where the mapping would go in the gap [start, end), or 0 if that is too small. */
static vaddr_t fit(const struct vm_unmapped_area_info *info, vaddr_t start, vaddr_t end)
{
    start = MAX(start, info->low_limit);
    end = MIN(end, info->high_limit);
    if (end < start + needed(info))
        return 0;
    return info->topdown ? align_down(info, end - info->length) : align_up(info, start);
}

/* Whether a gap on that side of `vma` could lie within the limits. */
static bool side_in_limits(const struct vm_unmapped_area_info *info,
                           const struct vm_area_struct *vma, enum rb_side side)
{
    if (side == RB_LEFT)
        return vma_gap_start(vma) >= info->low_limit + needed(info);
    return vma->vm_end + needed(info) <= info->high_limit;
}

static bool worth_entering(const struct vm_unmapped_area_info *info,
                           const struct vm_area_struct *vma)
{
    const struct rb_node *parent = vma->vm_rb.parent;
    enum rb_side side =
        parent && parent->child[RB_LEFT] == &vma->vm_rb ? RB_LEFT : RB_RIGHT;
    bool too_small = vma->rb_subtree_gap < needed(info);

    if (!too_small && (!parent || side_in_limits(info, rb_vma(parent), side)))
        return true;
    TRACE(gap_skip, vma->vm_mm, vma, vma->rb_subtree_gap, too_small);
    return false;
}

static vaddr_t try_gap(const struct vm_unmapped_area_info *info,
                       const struct vm_area_struct *vma)
{
    vaddr_t address = fit(info, vma_gap_start(vma), vma->vm_start);

    TRACE(gap_try, vma->vm_mm, vma, vma_gap(vma), address != 0);
    return address;
}

/* Takes the gaps in address order, from the preferred end, and stops at the first. */
static vaddr_t search_subtree(const struct vm_unmapped_area_info *info,
                              const struct rb_node *node)
{
    const struct vm_area_struct *vma = rb_vma(node);

    if (!vma || !worth_entering(info, vma))
        return 0;
    machine->counters.area_search_steps++;
    charge(COST_AREA_STEP);
    TRACE(gap_enter, vma->vm_mm, vma, vma->rb_subtree_gap);
    vaddr_t address =
        search_subtree(info, node->child[info->topdown ? RB_RIGHT : RB_LEFT]);

    if (!address)
        address = try_gap(info, vma);
    if (!address)
        address = search_subtree(info, node->child[info->topdown ? RB_LEFT : RB_RIGHT]);
    return address;
}

/* The gap above the last VMA belongs to no node. */
static vaddr_t try_highest_gap(const struct mm_struct *mm,
                               const struct vm_unmapped_area_info *info)
{
    vaddr_t address = fit(info, mm->highest_vm_end, info->high_limit);

    TRACE(gap_highest, mm, info->high_limit - MIN(mm->highest_vm_end, info->high_limit),
          address != 0);
    return address;
}

static vaddr_t unmapped_area(struct mm_struct *mm,
                             const struct vm_unmapped_area_info *info)
{
    TRACE_CALL();
    vaddr_t address = info->topdown ? try_highest_gap(mm, info) : 0;

    if (!address)
        address = search_subtree(info, mm->mm_rb.node);
    if (!address && !info->topdown)
        address = try_highest_gap(mm, info);
    return address;
}

/* The upkeep. lib/rbtree.c calls this on each node that a change may have affected. */
static bool vma_compute_subtree_gap(struct rb_node *node)
{
    struct vm_area_struct *vma = rb_vma(node);
    uint64_t old = vma->rb_subtree_gap, largest = vma_gap(vma);

    for (int side = RB_LEFT; side <= RB_RIGHT; side++)
        if (node->child[side])
            largest = MAX(largest, rb_vma(node->child[side])->rb_subtree_gap);
    vma->rb_subtree_gap = largest;
    charge(COST_GAP_UPDATE);
    return largest != old;
}

static void trace_change(const struct rb_node *node, enum rb_change change)
{
    const struct vm_area_struct *vma = rb_vma(node);

    if (change == RB_LINKED)
        TRACE(gap_link, vma->vm_mm, vma, vma_gap(vma));
    else if (change == RB_ERASED)
        TRACE(gap_erase, vma->vm_mm, vma);
    else if (change == RB_ROTATED)
        TRACE(gap_rotate, vma->vm_mm, vma, rb_vma(node->parent));
    else if (change == RB_RECOLOURED)
        TRACE(gap_recolour, vma->vm_mm, vma);
    else
        TRACE(gap_update, vma->vm_mm, vma, vma->rb_subtree_gap, change == RB_CHANGED,
              !node->parent);
}

static const struct rb_augment vma_gap_callbacks = {vma_compute_subtree_gap,
                                                    trace_change};

const struct area_design gap_tree_design = {
    .search = unmapped_area,
    .augment = &vma_gap_callbacks,
};
