/*
 * What `pte_recheck off` does. Nothing here is Linux's: a handler without the recheck
 * would simply store its new PTE, and whatever another thread had mapped there would be
 * lost, along with anything written to it.
 *
 * The model does the same, and leaks that frame. But it first takes the frame out of
 * its own books and the TLBs, since a kernel bug must not become a bug of the
 * simulator.
 */
#include "mm/fault.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "rmap/rmap.h"
#include "swap/swap.h"

bool overwrite_pte(const struct vm_fault *vmf)
{
    struct page *page = vm_normal_page(ptep_get(vmf->ptep));

    if (page)
        pte_chain_lock(page);

    pte_t pte = ptep_get(vmf->ptep);

    pte_clear(vmf->ptep);
    if (is_swap_pte(pte))
        free_swap_and_cache(swp_slot(pte));
    if (page) {
        page_remove_rmap(page, vmf->vma, vmf->address, pte);
        try_to_free_swap(page);
        del_page_from_lru(page);
        hold_page(page);
        put_page(page);
        TRACE_CALLER(pte_overwritten, vmf->mm, vmf->address, page);
        pte_chain_unlock(page);
    }
    if (pte_present(pte))
        flush_tlb_page(vmf->mm, vmf->address);
    return true;
}
