/*
 * To evict a page, the kernel follows the reverse map to every entry that points at it.
 *
 *     a file's page        its entries are emptied: the VMA knows where it came from
 *     an anonymous page    its entries get the number of its slot in swap
 *
 * A clean page is then freed. A dirty one is only sent to the disk; a later scan frees
 * it, unless a fault has mapped it again by then.
 *
 * Locks in Linux: the page's own, the reverse map's, and each page-table lock in turn.
 */
#include "file/file.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "trace/trace.h"

static bool try_to_unmap_one(struct rmap_walk_control *walk, struct vm_area_struct *vma,
                             vaddr_t address)
{
    TRACE_CALL();
    struct page *page = walk->page;
    struct mm_struct *mm = vma->vm_mm;
    ptep_t ptep = page_check_address(walk, mm, address);

    if (!ptep)
        return true;
    if (vma->vm_flags & VM_LOCKED)
        return false;
    pte_t pte = ptep_get(ptep);

    if (page->swap_slot) {
        swap_duplicate(page->swap_slot);
        set_pte(ptep, swp_entry_to_pte(page->swap_slot, page->exclusive));
    } else {
        pte_clear(ptep);
    }
    charge(COST_PTE);
    page->exclusive = false;
    page_remove_rmap(page, vma, pte);
    put_page(page); /* the cache still has it */
    TRACE(pte_evict, mm, address, page);
    flush_tlb_page(mm, address);
    return page->mapcount > 0 || !machine->settings.rmap_early_exit;
}

/* Returns false if a locked mapping stopped it. Entries removed before that stay so. */
static bool try_to_unmap(struct page *page)
{
    struct rmap_walk_control walk = {.rmap_one = try_to_unmap_one, .page = page};

    if (page->mapcount > 0)
        rmap_walk(&walk);
    return page->mapcount == 0;
}

static enum verdict pageout(struct page *page)
{
    TRACE_CALL();
    if (page_is_file_cache(page)) {
        filemap_writepage(page);
    } else if (page->swap_slot || shmem_move_to_swap(page)) {
        swap_writepage(page);
    } else {
        return VERDICT_NO_SWAP;
    }
    TRACE(page_written, page, page->swap_slot);
    return VERDICT_WRITE;
}

enum verdict evict_page(struct page *page, bool referenced)
{
    TRACE_CALL();
    if (page->use == FRAME_ANON && !add_to_swap(page))
        return VERDICT_NO_SWAP;
    TRACE(evict, page);
    if (!try_to_unmap(page))
        return VERDICT_MLOCKED;
    if (page->dirty)
        return referenced ? VERDICT_KEEP : pageout(page);

    machine->counters.pgsteal++;
    if (page->swap_slot)
        delete_from_swap_cache(page);
    else
        delete_from_page_cache(page);
    return VERDICT_FREE;
}

void evict_all_pages(void)
{
    TRACE_CALL();
    for (pfn_t pfn = 0; pfn < machine->zone.first_unused; pfn++) {
        struct page *page = pfn_to_page(pfn);

        if (page->list >= NR_EVICTABLE_LISTS || page->holds > 0)
            continue;
        charge(COST_SCAN_PAGE);
        enum verdict verdict = evict_page(page, false);

        if (verdict == VERDICT_NO_SWAP)
            TRACE(swap_full, page);
        else if (verdict == VERDICT_MLOCKED)
            move_page_to_lru(page, LRU_UNEVICTABLE);
    }
}
