/* What the three x86 formats share. Their entries differ only in width. */
#pragma once

#include "mmu/pgtable.h"

pte_t x86_mk_table_entry(pfn_t pfn, int level);
pfn_t x86_table_pfn(pte_t entry);
bool x86_walk(const struct page *top, struct fault *fault, struct tlb_entry *found);

extern const struct pte_ops x86_pte_ops;
