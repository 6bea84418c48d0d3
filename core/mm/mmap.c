/*
 * mmap only writes down a promise: these addresses are valid, with these rights. It
 * allocates no page and no page table; the first touch of each page does (fault.c).
 *
 * Locks in Linux: mmap_lock for writing.
 * Unlike Linux: no promise is too large, as with vm.overcommit_memory = 1.
 */
#include "area/area.h"
#include "machine.h"
#include "mm/mman.h"
#include "mm/vma.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

/* Whether `low` and `high` could be one VMA, their reverse maps aside. */
static bool continues(const struct vm_area_struct *low,
                      const struct vm_area_struct *high)
{
    return low->vm_end == high->vm_start && low->vm_flags == high->vm_flags &&
           low->vm_pgoff + vma_pages(low) == high->vm_pgoff;
}

/* Grows a neighbour over the range, if one matches: fewer VMAs are faster to search. */
static bool mmap_merge(struct mm_struct *mm, const struct vm_area_struct *range)
{
    TRACE_CALL();
    struct vm_area_struct *next = find_vma(mm, range->vm_end);
    struct vm_area_struct *prev = next ? next->vm_prev : last_vma(mm);
    bool join_next =
        next && continues(range, next) && is_mergeable_anon_vma(NULL, next);
    bool join_prev = prev && continues(prev, range) &&
                     is_mergeable_anon_vma(join_next ? next->anon_vma : NULL, prev);

    if (!join_prev && !join_next)
        return false;

    struct vm_area_struct *vma = join_prev ? prev : next;
    vaddr_t start = join_prev ? prev->vm_start : range->vm_start;
    vaddr_t end = join_next ? next->vm_end : range->vm_end;

    if (join_prev && join_next)
        remove_vma(next);
    vma_adjust(vma, start, end);
    TRACE(vma_merge, mm, range->vm_start, vma, join_prev, join_next);
    return true;
}

static enum status mmap_region(struct mm_struct *mm, const struct vm_area_struct *range)
{
    TRACE_CALL();
    /* MAP_FIXED replaces whatever was there. */
    if (do_munmap(mm, range->vm_start, range->vm_end))
        return ENOMEM;
    if (mmap_merge(mm, range))
        return OK;

    struct vm_area_struct *vma = vm_area_dup(range, mm);
    if (!vma)
        return ENOMEM;
    vma_link(vma);
    TRACE(vma_new, mm, vma);
    return OK;
}

enum status do_mmap(struct mm_struct *mm, const struct mmap_request *request,
                    vaddr_t *result)
{
    TRACE_CALL();
    uint64_t length = PAGE_ALIGN(request->length);

    TRACE(mmap, mm);
    if (length == 0)
        return EINVAL;
    if (mm->map_count > machine->settings.max_map_count)
        return ENOMEM;
    enum status status = get_unmapped_area(mm, request, result);
    if (status)
        return status;

    /* Anonymous memory has no file offset, so its pages are numbered by address. */
    struct vm_area_struct range = {
        .vm_start = *result,
        .vm_end = *result + length,
        .vm_pgoff = *result >> PAGE_SHIFT,
        .vm_flags = request->prot | (request->prot & VM_WRITE ? VM_ACCOUNT : 0),
    };
    return mmap_region(mm, &range);
}
