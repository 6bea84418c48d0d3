/* fork's and munmap's shortcuts over many PTEs at once. pte_batch.c explains them. */
#pragma once

#include "mmu/pgtable.h"
#include "rmap/rmap.h"

/* A design that lists every PTE has work of its own to do for each. */
static inline bool may_batch_ptes(void)
{
    return !tracing_on() && !machine->rmap->link_pte;
}

/*
 * The PTE at range->start was `was`, and has just been copied to `table`. Copies those
 * like it that follow, and moves range->start to the last.
 */
void copy_pte_batch(struct pte_range *range, const struct page *table, pte_t was);

/* Clears PTEs from `address` on, while that is all it takes. Says where it stopped. */
vaddr_t zap_pte_batch(const struct pte_range *range, vaddr_t address);
