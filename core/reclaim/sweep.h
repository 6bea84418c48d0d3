/* Going through a process's PTEs in order, where no reverse map leads to them. */
#pragma once

#include "mm/mm_types.h"
#include "mmu/arch.h"

struct sweep {
    /* Called with the page table locked. It must not stop. */
    void (*visit)(struct sweep *sweep, const struct vm_area_struct *vma,
                  vaddr_t address, ptep_t ptep);
    uint32_t with_flags, without_flags; /* which VMAs it goes through */
    uint64_t count;                     /* the visitor's own */
    bool done;
};

/* The caller keeps `mm` from being freed, but needs no mmap_sem. */
void sweep_ptes(struct sweep *sweep, const struct mm_struct *mm, vaddr_t start,
                vaddr_t end);

/* Counts the PTE, and returns its page if it has one. */
struct page *sweep_finds_page(ptep_t ptep);
/* Clears the young bit. Returns whether it was set. */
bool sweep_ages_pte(const struct vm_area_struct *vma, vaddr_t address, ptep_t ptep);
