/*
 * Neighbours that differ in nothing become one VMA, since fewer VMAs are faster to
 * search. "Nothing" is strict: the same flags, even invisible ones; the same file; page
 * indices that run on; and reverse maps that can be joined.
 *
 * Locks: mmap_sem for writing, and those of the reverse maps.
 */
#include "huge/huge.h"
#include "machine.h"
#include "mm/vma.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

bool vma_continues(const struct vm_area_struct *low, const struct vm_area_struct *high,
                   uint32_t ignored_flags)
{
    return low && high && low->vm_end == high->vm_start &&
           low->vm_file == high->vm_file &&
           !((low->vm_flags ^ high->vm_flags) & ~ignored_flags) &&
           low->vm_pgoff + vma_pages(low) == high->vm_pgoff;
}

/*
 * Takes the range out of the VMA that has it, if any. It lies at one end of that.
 * Returns the VMA if nothing is left of it.
 */
static struct vm_area_struct *give_up_range(const struct vm_area_struct *range)
{
    struct vm_area_struct *old = vma_lookup(range->vm_mm, range->vm_start);

    if (!old)
        return NULL;
    if (old->vm_start < range->vm_start) {
        vma_adjust(old, old->vm_start, range->vm_start);
    } else if (old->vm_end > range->vm_end) {
        vma_adjust(old, range->vm_end, old->vm_end);
    } else {
        vma_unlink(old);
        return old;
    }
    return NULL;
}

/* The absorbed pages must stay findable. Without memory for that, there is no merge. */
static bool import_anon_vma(struct vm_area_struct *vma,
                            const struct vm_area_struct *from)
{
    TRACE_CALL();
    if (vma->anon_vma || !from || !from->anon_vma)
        return true;
    bool joined = RMAP_CALL(anon_vma_clone, OK, vma, from) == OK;

    TRACE(anon_vma_import, vma->vm_mm, vma, from->anon_vma, joined);
    return joined;
}

/* Either neighbour may be NULL. The lower one survives if it takes part. */
static bool join(struct vm_area_struct *prev, const struct vm_area_struct *range,
                 struct vm_area_struct *next, const struct vm_area_struct *source)
{
    struct vm_area_struct *vma = prev ? prev : next;
    vaddr_t end = next ? next->vm_end : range->vm_end;

    if (!vma)
        return false;
    if (!import_anon_vma(vma, next && next->anon_vma ? next : source))
        return false;
    vma_adjust_trans_huge(range->vm_mm, range->vm_start);
    vma_adjust_trans_huge(range->vm_mm, range->vm_end);

    struct rmap_locks locks = take_rmap_locks(vma);
    struct vm_area_struct *emptied = give_up_range(range);

    if (prev && next)
        vma_unlink(next);
    vma_adjust(vma, prev ? prev->vm_start : range->vm_start, end);
    drop_rmap_locks(locks);
    if (emptied)
        free_unlinked_vma(emptied);
    if (prev && next)
        free_unlinked_vma(next);
    TRACE(vma_merge, vma->vm_mm, range->vm_start, vma, prev != NULL, next != NULL);
    return true;
}

static struct vm_area_struct *mergeable_prev(const struct vm_area_struct *range,
                                             const struct anon_vma *anon_vma)
{
    struct vm_area_struct *prev = vma_lookup(range->vm_mm, range->vm_start - 1);

    if (vma_continues(prev, range, 0) && is_mergeable_anon_vma(anon_vma, prev))
        return prev;
    return NULL;
}

static struct vm_area_struct *mergeable_next(const struct vm_area_struct *range)
{
    struct vm_area_struct *next = vma_lookup(range->vm_mm, range->vm_end);

    if (vma_continues(range, next, 0) && is_mergeable_anon_vma(range->anon_vma, next))
        return next;
    return NULL;
}

bool vma_merge(const struct vm_area_struct *range, const struct vm_area_struct *source)
{
    TRACE_CALL();
    struct vm_area_struct *prev = mergeable_prev(range, range->anon_vma);
    struct vm_area_struct *next = mergeable_next(range);

    /* Each may suit the range, and yet not suit the other. */
    if (prev && next && prev->anon_vma && next->anon_vma &&
        prev->anon_vma != next->anon_vma)
        next = NULL;
    return join(prev, range, next, source);
}

bool mmap_merge(const struct vm_area_struct *range)
{
    TRACE_CALL();
    if (!machine->era->strict_merging)
        return vma_merge(range, NULL);
    struct vm_area_struct *next = mergeable_next(range);

    return join(mergeable_prev(range, next ? next->anon_vma : NULL), range, next, NULL);
}
