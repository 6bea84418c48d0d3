/*
 * Reclaim cannot wait for a process's mmap_sem, which the process may hold while it
 * waits for memory. So VMAs and page tables may come and go during a sweep. It keeps
 * only an address, and looks both up again once it has a table's lock.
 *
 * Locks: each page table's in turn.
 */
#include "reclaim/sweep.h"

#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "reclaim/reclaim.h"
#include "time/costs.h"
#include "time/lock.h"

struct page *sweep_finds_page(ptep_t ptep)
{
    machine->counters.ptes_scanned++;
    charge(COST_PTE_SCAN);
    return vm_normal_page(ptep_get(ptep));
}

bool sweep_ages_pte(const struct vm_area_struct *vma, vaddr_t address, ptep_t ptep)
{
    if (!ptep_clear_young(ptep))
        return false;
    TRACE(pte_swept, vma->vm_mm, address, pte_page(ptep_get(ptep)));
    flush_tlb_page(vma->vm_mm, address);
    return true;
}

static bool is_wanted(const struct sweep *sweep, const struct vm_area_struct *vma)
{
    return vma && (vma->vm_flags & sweep->with_flags) == sweep->with_flags &&
           !(vma->vm_flags & sweep->without_flags);
}

static void sweep_table(struct sweep *sweep, const struct mm_struct *mm,
                        const struct pte_range *range)
{
    struct lock *ptl = range->table->pte.lock;

    lock_quietly(ptl);

    const struct vm_area_struct *vma = vma_lookup(mm, range->start);
    const struct page *table = pte_table(mm, range->start);

    if (is_wanted(sweep, vma) && table && table->pte.lock == ptl)
        for_each_address(address, range->start, MIN(range->end, vma->vm_end))
            if (!sweep->done)
                sweep->visit(sweep, vma, address, pte_offset(table, address));
    lock_release(ptl);
}

void sweep_ptes(struct sweep *sweep, const struct mm_struct *mm, vaddr_t start,
                vaddr_t end)
{
    while (start < end && !sweep->done) {
        const struct vm_area_struct *vma = find_vma_intersection(mm, start, end);

        if (!vma)
            return;

        struct pte_range range = {.end = MAX(start, vma->vm_start)};

        start = MIN(end, vma->vm_end);
        if (is_wanted(sweep, vma) && next_pte_range(mm, &range, start)) {
            start = range.end;
            sweep_table(sweep, mm, &range);
        }
    }
}
