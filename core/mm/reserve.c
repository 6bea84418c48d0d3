/*
 * A system call cannot stop half-way to reclaim, so it first works out what it will
 * need. A guess that is a little low does no harm: the frames below the min watermark
 * make up the difference.
 *
 * Unlike Linux: there any allocation can sleep and reclaim, so none is counted first.
 */
#include "mm/mman.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"

uint64_t frames_for_vmas(uint32_t vmas)
{
    return kmem_cache_shortfall(CACHE_VMA, vmas);
}

/* The last-level tables over a range. `last` saves counting one in two ranges. */
static uint64_t count_tables(const struct mm_struct *mm, vaddr_t start, vaddr_t end,
                             const struct page **last)
{
    uint64_t tables = 0;

    for_each_pte_range(range, mm, start, end) {
        if (range.table != *last)
            tables++;
        *last = range.table;
    }
    return tables;
}

static uint64_t count_forced_copies(const struct mm_struct *mm, vaddr_t start,
                                    vaddr_t end)
{
    uint64_t copies = 0;

    for_each_pte_range(range, mm, start, end) {
        for_each_address(address, range.start, range.end) {
            const struct page *page = page_in_range(&range, address);

            if (page && machine->rmap->must_copy_to_move(page))
                copies++;
        }
    }
    return copies;
}

uint64_t frames_for_move(const struct mm_struct *mm, vaddr_t start, uint64_t length)
{
    vaddr_t end = MIN(start + length, machine->arch->task_size);
    const struct page *last = NULL;
    uint64_t frames = frames_for_vmas(2) + count_tables(mm, start, end, &last);

    if (machine->rmap->must_copy_to_move)
        frames += count_forced_copies(mm, start, end);
    return frames;
}

uint64_t frames_for_remap(const struct mm_struct *mm, vaddr_t start, uint64_t length)
{
    const struct vm_area_struct *vma = vma_lookup(mm, start);

    if (!machine->era->nonlinear)
        return frames_for_vmas(2);
    if (!vma || start + length > vma->vm_end)
        return 0; /* it is going to be refused */
    return length / level_span(last_level() - 1) + 1;
}

uint64_t frames_for_fork(const struct mm_struct *mm)
{
    const struct page *last = NULL;
    uint64_t tables = 0;

    for_each_vma(vma, mm)
        if (vma_needs_copy(vma))
            tables += count_tables(mm, vma->vm_start, vma->vm_end, &last);
    if (tables > 0)
        tables += (uint64_t)machine->arch->levels - 2; /* those on the way down */
    return pgd_frames() + tables + frames_for_vmas(mm->map_count) +
           RMAP_HOOK(frames_for_fork, 0, mm);
}
