/* The system calls that change an address space. */
#pragma once

#include "mm/mm_types.h"

enum map_flag {
    MAP_FIXED = 1,
    MAP_SHARED = 2,
    MAP_NOZERO = 4,
    MAP_NORESERVE = 8,
    MAP_GROWSDOWN = 16,
    MAP_POPULATE = 32
};

static inline uint32_t calc_vm_flag_bits(uint32_t map_flags)
{
    return (map_flags & MAP_SHARED ? VM_SHARED : 0) |
           (map_flags & MAP_NOZERO ? VM_NOZERO : 0) |
           (map_flags & MAP_GROWSDOWN ? VM_GROWSDOWN : 0) |
           (map_flags & MAP_NORESERVE ? VM_NORESERVE : 0);
}

enum advice { MADV_DONTNEED, MADV_FREE, MADV_HUGEPAGE, MADV_NOHUGEPAGE };

/* Why the PMD entry of a huge page is split. */
enum huge_split { SPLIT_PART, SPLIT_WRITE, SPLIT_RECLAIM };

#define START_BRK 0x08000000ULL

struct page;

struct mmap_request {
    vaddr_t address; /* with MAP_FIXED an order; otherwise a hint, or 0 */
    uint64_t length;
    uint32_t prot; /* VM_READ, VM_WRITE, VM_EXEC */
    uint32_t flags;
    struct file *file; /* NULL for anonymous memory */
    uint64_t offset;
};

enum status do_mmap(struct mm_struct *mm, const struct mmap_request *request,
                    vaddr_t *result);
enum status do_mprotect(struct mm_struct *mm, vaddr_t start, uint64_t length,
                        uint32_t prot);
/* With MREMAP_MAYMOVE. `target` gives the new length, and may fix the address. */
enum status do_mremap(struct mm_struct *mm, vaddr_t from, uint64_t old_length,
                      const struct mmap_request *target, vaddr_t *result);
/* Makes the heap this large. Only MAP_NOZERO counts, and only for what is added. */
enum status sys_brk2(struct mm_struct *mm, uint64_t size, uint32_t flags);
/* Moves an empty heap, as exec does when it loads a program. */
enum status set_start_brk(struct mm_struct *mm, vaddr_t start);
enum status sys_munmap(struct mm_struct *mm, vaddr_t start, uint64_t length);
bool madvise_need_mmap_write(enum advice advice);
enum status do_madvise(struct mm_struct *mm, vaddr_t start, uint64_t length,
                       enum advice advice);

/* For the kernel's own use: the range is page-aligned and inside the address space. */
enum status do_munmap(struct mm_struct *mm, vaddr_t start, vaddr_t end);
/* The range must be free. */
enum status mmap_region(struct mm_struct *mm, const struct vm_area_struct *range);
/* Maps [start, end) afresh, like this shared VMA but from page `index` of its file. */
enum status mmap_again(const struct vm_area_struct *vma, vaddr_t start, vaddr_t end,
                       pgoff_t index);
/* Empties the entries for the part of [start, end) that lies in `vma`. */
void zap_page_range(struct vm_area_struct *vma, vaddr_t start, vaddr_t end);
/* Removes every mapping of a process that is going away. */
void exit_mmap(struct mm_struct *mm);
/* Gives the empty address space `mm` a copy-on-write image of `old_mm`. */
enum status dup_mmap(struct mm_struct *mm, struct mm_struct *old_mm);

/* stack.c */

/* Where a VMA starts for those who would map just below it. */
vaddr_t vm_start_gap(const struct vm_area_struct *vma);
/* Whether [start, end) overlaps no VMA, and no stack's guard gap. */
bool range_is_free(const struct mm_struct *mm, vaddr_t start, vaddr_t end);
/*
 * For a fault at an address with no VMA. Returns the stack that has grown over it, or
 * NULL. It gives up the caller's read lock for a while.
 */
noinline struct vm_area_struct *expand_stack(struct mm_struct *mm, vaddr_t address);

/* mlock.c */

enum status do_mlock(struct mm_struct *mm, vaddr_t start, uint64_t length, bool lock);
/* `vma` maps the page, so makes it unevictable if it is locked. */
void mlock_vma_page(struct page *page, const struct vm_area_struct *vma);
/* A locked mapping has let go of the page. Another may still hold it. */
void munlock_vma_page(struct page *page);
