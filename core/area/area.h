/* Choosing the address of a new mapping. */
#pragma once

#include "mm/mman.h"

/* Only root may map the lowest page, so that a null pointer faults. */
#define MMAP_MIN_ADDR PAGE_SIZE

/* All that a search is told. It knows nothing else of the architecture. */
struct vm_unmapped_area_info {
    uint64_t length;
    vaddr_t low_limit, high_limit;
    bool topdown;  /* prefer high places to low ones */
    bool fallback; /* a search from the top has just failed */
    /* Under this mask, the address must have the same bits as this offset. */
    uint64_t align_mask, align_offset;
};

/* A way to find free addresses. Each is one file here, and a line in designs.def. */
struct area_design {
    /* Returns the start of a free range within the limits, or 0 if it finds none. */
    vaddr_t (*search)(struct mm_struct *mm, const struct vm_unmapped_area_info *info);
    /* Told when munmap has made a gap at `address`. May be NULL. */
    void (*unmap_area)(struct mm_struct *mm, vaddr_t address);
    /* What it keeps in the nodes of the VMA tree. May be NULL. */
    const struct rb_augment *augment;
};

/* The nearest address, at or above and at or below, that is aligned as asked. */
static inline vaddr_t align_up(const struct vm_unmapped_area_info *info,
                               vaddr_t address)
{
    return address + ((info->align_offset - address) & info->align_mask);
}

static inline vaddr_t align_down(const struct vm_unmapped_area_info *info,
                                 vaddr_t address)
{
    return address - ((address - info->align_offset) & info->align_mask);
}

/* Where searches begin: at the top of their room, or at its bottom. */
vaddr_t mmap_base(void);
/* Makes the search forget what it has learnt about an address space. */
void reset_area_cache(struct mm_struct *mm);

enum status get_unmapped_area(struct mm_struct *mm, const struct mmap_request *request,
                              vaddr_t *result);
/* Whether its pages lie in other colours than shared mappings give the same pages. */
bool vma_aliases(const struct vm_area_struct *vma);
