/* Choosing the address of a new mapping. */
#pragma once

#include "mm/mman.h"

/* The lowest page is never handed out, so that a null pointer always faults. */
#define MMAP_MIN_ADDR PAGE_SIZE

struct vm_unmapped_area_info {
    uint64_t length;
    vaddr_t low_limit, high_limit;
    bool topdown; /* take the highest place that fits, not the lowest */
};

/* Returns the start of a free range within the limits, or 0 if there is none. */
vaddr_t vm_unmapped_area(const struct mm_struct *mm,
                         const struct vm_unmapped_area_info *info);

enum status get_unmapped_area(const struct mm_struct *mm,
                              const struct mmap_request *request, vaddr_t *result);
