/*
 * To evict a page, the kernel follows the reverse map to every entry that points at it,
 * saves its contents if the disk does not have them, and frees its frame.
 *
 *     a file's page        its entries are emptied: the VMA knows where it came from
 *     an anonymous page    its entries get the number of its slot in swap
 *
 * Locks in Linux: the page's own, the reverse map's, and each page-table lock in turn.
 * Unlike Linux: nothing chooses among pages, and nothing runs this unless a scenario
 * asks.
 */
#include "file/file.h"
#include "mmu/pgtable.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

static bool try_to_unmap_one(struct rmap_walk_control *walk, struct vm_area_struct *vma,
                             vaddr_t address)
{
    TRACE_CALL();
    struct page *page = walk->page;
    struct mm_struct *mm = vma->vm_mm;
    pte_t pte = pte_lookup(mm, address);

    machine->counters.rmap_visits++;
    if (vm_normal_page(pte) != page)
        return true;
    ptep_t ptep = pte_offset(pte_alloc(mm, address), address);

    if (page->swap_slot) {
        swap_duplicate(page->swap_slot);
        set_pte(ptep, swp_entry_to_pte(page->swap_slot, page->exclusive));
    } else {
        pte_clear(ptep);
    }
    page_remove_rmap(page, mm, pte);
    put_page(page); /* the cache still has it */
    TRACE(pte_evict, mm, address, page);
    flush_tlb_page(mm, address);
    return page->mapcount > 0 || !machine->settings.rmap_early_exit;
}

static void evict_page(struct page *page)
{
    TRACE_CALL();
    struct rmap_walk_control walk = {.rmap_one = try_to_unmap_one, .page = page};
    bool anon = page->use == FRAME_ANON;

    if (anon && !add_to_swap(page)) {
        TRACE(swap_full, page);
        return;
    }
    TRACE(evict, page);
    if (page->mapcount > 0)
        rmap_walk(&walk);
    if (anon)
        swap_evict(page);
    else
        filemap_evict(page);
    machine->counters.pgsteal += page->refcount == 0;
}

void reclaim_all(void)
{
    TRACE_CALL();
    TRACE(reclaim, machine->counters.nr_free_pages);
    for (pfn_t pfn = 0; pfn < machine->zone.first_unused; pfn++) {
        struct page *page = pfn_to_page(pfn);

        if (page->refcount > 0 && (page->use == FRAME_ANON || page->use == FRAME_FILE))
            evict_page(page);
    }
}
