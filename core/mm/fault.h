/* Page faults. */
#pragma once

#include "mm/mm_types.h"
#include "mmu/arch.h"

/* One fault, as it is handed from function to function. */
struct vm_fault {
    struct mm_struct *mm;
    struct vm_area_struct *vma;
    vaddr_t address;
    bool write;
    ptep_t ptep;
};

/* Returns OK if the access is worth trying again. */
enum status do_page_fault(struct mm_struct *mm, const struct fault *fault);

/* A write to a present page whose entry is read-only. */
enum status do_wp_page(const struct vm_fault *vmf);

/* A frame of zeros for the faulting address, or NULL. */
struct page *alloc_zeroed_user_page(const struct vm_fault *vmf);
/* The entry for a page that its process may write, and is about to. */
pte_t mk_written_pte(const struct page *page, const struct vm_area_struct *vma);
