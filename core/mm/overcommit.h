/* How much memory the kernel will promise. overcommit.c explains it. */
#pragma once

#include "mm/mm_types.h"

/* RAM and swap together, in pages. */
uint64_t total_memory(void);
/* CommitLimit, before the reserves. */
uint64_t vm_commit_limit(void);
/* Under `overcommit never`, the sum of all promises must stay below this. */
uint64_t commit_limit_for(const struct mm_struct *mm);

/* OK if that many more pages may be promised to `mm`. It counts nothing. */
enum status vm_enough_memory(const struct mm_struct *mm, uint64_t pages);
/* A VMA has grown by that many pages, or shrunk. */
void vm_stat_account(const struct vm_area_struct *vma, int64_t pages);
/* Changes the flags of a VMA that is linked. */
void vma_set_flags(struct vm_area_struct *vma, uint32_t vm_flags);
