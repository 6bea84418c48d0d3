/*
 * fork and exit go through millions of PTEs, and for most of them do the same few
 * things as for the one before. While nobody is watching, these loops do just those
 * things. They decide nothing, and leave all as fork.c and munmap.c would have, one PTE
 * at a time.
 *
 * Locks: the caller's.
 * Unlike Linux: they save only the host's time, and none of the modelled machine's.
 */
#include "mm/pte_batch.h"

#include "time/costs.h"

static uint32_t ptes_left(const struct pte_range *range, vaddr_t address)
{
    return (uint32_t)((range->end - address) >> PAGE_SHIFT);
}

noinline void copy_pte_batch(struct pte_range *range, const struct page *table,
                             pte_t was)
{
    ptep_t from = pte_offset(range->table, range->start);
    ptep_t to = pte_offset(table, range->start);
    uint64_t flag_bits = ~machine->arch->frame_bits;
    /* The bits that the copy changed for the parent, and for the child. */
    uint64_t parent = was.bits ^ ptep_get(from).bits,
             child = was.bits ^ ptep_get(to).bits;
    uint32_t count = 0, most = ptes_left(range, range->start) - 1;
    int step = pte_bytes();

    for (; count < most; count++) {
        pte_t pte = ptep_get(from += step);

        if (((pte.bits ^ was.bits) & flag_bits) || pte_pfn(pte) == ZERO_PFN)
            break;

        struct page *page = pte_page(pte);

        if (parent)
            set_pte(from, (pte_t){pte.bits ^ parent});
        set_pte(to += step, (pte_t){pte.bits ^ child});
        page->refcount++;
        page->mapcount++;
        page->exclusive = false;
    }
    table->mm->rss += count;
    charge_each(COST_PTE, count);
    range->start += count * PAGE_SIZE;
}

/* Whether the page would lose one of several mappers, and have nothing to learn from
 * it. */
static inline bool only_loses_a_mapper(const struct page *page, pte_t pte)
{
    if (page->mapcount < 2 || page->list == LRU_UNEVICTABLE)
        return false;
    if (page->use == FRAME_ANON)
        return !page->swap_slot;
    return !pte_young(pte) && !pte_dirty(pte);
}

noinline vaddr_t zap_pte_batch(const struct pte_range *range, vaddr_t address)
{
    ptep_t ptep = pte_offset(range->table, address);
    uint32_t count = 0, most = ptes_left(range, address);
    int step = pte_bytes();

    for (; count < most; count++, ptep += step) {
        pte_t pte = ptep_get(ptep);
        struct page *page = vm_normal_page(pte);

        if (!page || !only_loses_a_mapper(page, pte))
            break;
        pte_clear(ptep);
        page->refcount--;
        page->mapcount--;
    }
    range->table->mm->rss -= count;
    charge_each(COST_PTE, count);
    return address + count * PAGE_SIZE;
}
