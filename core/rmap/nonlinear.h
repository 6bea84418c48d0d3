/* VMAs whose pages remap_file_pages has put in another order. */
#pragma once

#include "mmu/pgtable.h"
#include "rmap/rmap.h"

/* Such a VMA is shared, so an entry of its that is not present cannot mean swap. */
static inline bool pte_file(const struct vm_area_struct *vma, pte_t pte)
{
    return (vma->vm_flags & VM_NONLINEAR) && is_swap_pte(pte);
}

/* Which page of its file belongs at `address` in any VMA, given the entry there. */
pgoff_t pte_to_pgoff(const struct vm_area_struct *vma, vaddr_t address, pte_t pte);
/* The entry to leave when a page is taken from a VMA that stays. Usually empty. */
pte_t pte_for_absent_page(const struct vm_area_struct *vma, vaddr_t address,
                          const struct page *page);

enum status sys_remap_file_pages(struct mm_struct *mm, vaddr_t start, uint64_t length,
                                 uint64_t offset);
/* Unmaps the pages from `first` on. */
void truncate_nonlinear(struct vm_area_struct *vma, pgoff_t first);
/* For a page still mapped after a walk of its file: unmaps some pages, blindly. */
void sweep_nonlinear(const struct page *page);
