/* Page faults. */
#pragma once

#include "mm/locking.h"
#include "mm/mm_types.h"
#include "mmu/arch.h"
#include "time/costs.h"

/* One fault, as it is handed from function to function. */
struct vm_fault {
    struct mm_struct *mm;
    struct vm_area_struct *vma;
    vaddr_t address;
    bool write;
    struct page *table; /* which has the PTE, and its lock */
    ptep_t ptep;
    pte_t orig_pte; /* as it was when the handler decided what to do */
};

/* Returns OK if the access is worth trying again. */
enum status do_page_fault(struct mm_struct *mm, const struct fault *fault);

/* The same for the kernel's own needs (gup.c), under mmap_sem. No permission limits it.
 */
enum status faultin_page(struct mm_struct *mm, vaddr_t address, bool write);

/* A shortcut (quick_fault.c). Returns false, and changes nothing, if it will not do. */
bool quick_page_fault(struct mm_struct *mm, const struct fault *fault);
/* It counts for whoever is running, even in another's address space. */
noinline void mm_account_fault(void);

/* Only for telling the story: the handlers look at the entry themselves. */
noinline enum fault_cause fault_cause(const struct mm_struct *mm,
                                      const struct fault *fault);
/* What a VMA with `prot` lets through besides, since this MMU cannot forbid it. */
uint32_t implied_rights(uint32_t prot);

/* An empty entry in a VMA that has a file. */
noinline enum status do_fault(struct vm_fault *vmf);
noinline enum status do_swap_page(struct vm_fault *vmf);
/* With the page table locked: whether the PTE is still what the handler started from.
 */
bool pte_unchanged(const struct vm_fault *vmf);
#define recheck_pte(vmf) FROM_HERE(pte_unchanged(vmf))
/* Stands in for that under `pte_recheck off`, and is always true. */
noinline bool overwrite_pte(const struct vm_fault *vmf);

/* The first time that a fault locks its page table. */
#define lock_pte(vmf) (pte_lock((vmf)->table), charge(COST_FAULT_PTE))

/* These two are called with the page table locked, and unlock it. */

/* A write to a present page whose entry is read-only. */
noinline enum status do_wp_page(const struct vm_fault *vmf);

/* Gives the entry a copy of its page, `old`, which is NULL for the zero page. */
enum status wp_page_copy(const struct vm_fault *vmf, struct page *old);

/* A frame of zeros, or NULL. With `nozero` it may keep the same user's old contents. */
noinline struct page *alloc_zeroed_user_page(const struct vm_fault *vmf, bool nozero);
/* A frame with the same contents as `old`, or NULL. */
struct page *copy_user_page(const struct vm_fault *vmf, const struct page *old);
/* Maps either of those as the process's own, writable if its VMA is. */
noinline void map_new_anon_page(const struct vm_fault *vmf, struct page *page);
