/* What the three x86 formats share. Their entries differ only in width. */
#pragma once

#include "mmu/pgtable.h"

/* Page size: in a PMD entry, it says that the walk ends here, with 2 MiB. */
#define PAGE_PSE (1ULL << 7)
#define X86_FRAME_BITS 0x000ffffffffff000ULL
/* [PN, no access] With present clear: Linux still has a page here, but allows no
 * access. */
#define PAGE_PROTNONE (1ULL << 8)

pte_t x86_mk_table_entry(pfn_t pfn, int level);
bool x86_walk(const struct mm_struct *mm, struct fault *fault, struct tlb_entry *found);

extern const struct pte_ops x86_pte_ops;
