/*
 * Giving memory back. munmap removes pages and the promise of them, and exit removes
 * everything. To remove only the pages, there is madvise.c.
 *
 * The order matters. Until the TLBs are flushed, another CPU can still write to a frame
 * whose PTE is gone. So the frames are gathered first, and freed only after the flush.
 *
 * Locks: mmap_sem, and each page table's in turn.
 * Unlike Linux: one flush for each page table, where Linux gathers over many.
 */
#include "area/area.h"
#include "huge/huge.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "mm/pte_batch.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "rmap/nonlinear.h"
#include "time/costs.h"
#include "trace/trace.h"

#define MOST_PTES_IN_A_TABLE 1024

/* Returns the page that the PTE had a reference to, if any. */
static struct page *zap_pte(const struct vm_area_struct *vma, ptep_t ptep,
                            vaddr_t address, bool vma_stays)
{
    const struct mm_struct *mm = vma->vm_mm;
    pte_t pte = ptep_get(ptep);

    if (vma_stays && pte_file(vma, pte))
        return NULL;
    struct page *page = vm_normal_page(pte);

    set_pte(ptep,
            vma_stays && page ? pte_for_absent_page(vma, address, page) : (pte_t){0});
    charge(COST_PTE);
    if (pte_file(vma, pte))
        return NULL;
    if (is_swap_pte(pte)) {
        vma->vm_mm->swap_ents--;
        TRACE(swap_pte_zap, mm, address, swp_slot(pte));
        free_swap_and_cache(swp_slot(pte));
        return NULL;
    }
    if (page)
        page_remove_rmap(page, vma, address, pte);
    TRACE(pte_zap, mm, address, pte_page(pte));
    if (!page)
        return NULL; /* it was the zero page */
    /* The page outlives its entry, so the young bit must not be lost with that. */
    if (page->use == FRAME_FILE && pte_young(pte))
        mark_page_accessed(page);
    return page;
}

static noinline void zap_pte_range(const struct vm_area_struct *vma,
                                   const struct pte_range *range, bool vma_stays)
{
    struct page *gathered[MOST_PTES_IN_A_TABLE];
    uint32_t count = 0;

    for_each_address(address, range->start, range->end) {
        ptep_t ptep = pte_offset(range->table, address);

        if (pte_none(ptep_get(ptep)))
            continue;

        struct page *page = vm_normal_page(ptep_get(ptep));

        pte_chain_lock(page);
        if (zap_pte(vma, ptep, address, vma_stays))
            hold_page(gathered[count++] = page);
        pte_chain_unlock(page);
        /* The model's own shortcut, which a traced run never takes. */
        if (page && page_mapped(page) && !vma_stays && may_batch_ptes())
            address = zap_pte_batch(range, address + PAGE_SIZE) - PAGE_SIZE;
    }
    flush_tlb_range(vma->vm_mm, range->start, range->end);
    for (uint32_t i = 0; i < count; i++) {
        free_page_and_swap_cache(gathered[i]);
        release_page(gathered[i]);
    }
}

static void unmap_page_range(struct vm_area_struct *vma, vaddr_t start, vaddr_t end,
                             bool vma_stays)
{
    TRACE_CALL();
    for_each_pte_range(range, vma->vm_mm, MAX(start, vma->vm_start),
                       MIN(end, vma->vm_end)) {
        if (range.table->deposited && zap_huge_pmd(vma, &range))
            continue;
        pte_lock(range.table);
        zap_pte_range(vma, &range, vma_stays);
        pte_unlock(range.table);
    }
}

void zap_page_range(struct vm_area_struct *vma, vaddr_t start, vaddr_t end)
{
    unmap_page_range(vma, start, end, /*vma_stays=*/true);
}

/* Removes the VMAs in [start, end), none of which may reach outside it. */
static void unmap_region(struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    TRACE_CALL();
    struct vm_area_struct *vma = find_vma(mm, start);

    while (vma && vma->vm_start < end) {
        struct vm_area_struct *next = vma->vm_next;
        vaddr_t address = vma->vm_start;
        uint64_t pages = vma_pages(vma);

        unmap_page_range(vma, start, end, /*vma_stays=*/false);
        remove_vma(vma);
        TRACE(vma_remove, mm, address, pages);
        vma = next;
    }
    free_pgtables(mm, start, end);
}

enum status do_munmap(struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    TRACE_CALL();
    struct vm_area_struct *vma = find_vma_intersection(mm, start, end);

    if (!vma)
        return OK;
    /* Cut at both ends, so that only whole VMAs need removing. */
    if (vma->vm_start < start) {
        bool makes_hole = end < vma->vm_end;

        if (makes_hole && mm->map_count >= machine->settings.max_map_count)
            return refuse(ENOMEM, WHY_TOO_MANY_VMAS);
        if (split_vma(vma, start, NEW_ABOVE))
            return ENOMEM;
    }
    struct vm_area_struct *last = vma_lookup(mm, end - 1);
    if (last && last->vm_end > end && split_vma(last, end, NEW_BELOW))
        return ENOMEM;
    unmap_region(mm, start, end);
    if (machine->area->unmap_area)
        machine->area->unmap_area(mm, start);
    return OK;
}

enum status sys_munmap(struct mm_struct *mm, vaddr_t start, uint64_t length)
{
    TRACE_CALL();
    TRACE(munmap, mm, start, length);
    if (length == 0)
        return refuse(EINVAL, WHY_ZERO_LENGTH);
    if (start + length > machine->arch->task_size)
        return refuse(EINVAL, WHY_OUTSIDE_ADDRESS_SPACE);
    return do_munmap(mm, start, start + length);
}

void exit_mmap(struct mm_struct *mm)
{
    TRACE_CALL();
    unmap_region(mm, 0, machine->arch->task_size);
    mm->start_brk = START_BRK;
    mm->brk_size = 0;
    reset_area_cache(mm);
}
