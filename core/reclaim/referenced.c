/*
 * When a process uses a page, the only trace is the "young" bit in its own entry. To
 * learn whether anyone has used a frame, reclaim must follow the reverse map to every
 * entry, read the bit, and clear it for next time.
 *
 * Locks in Linux: the reverse map's, and each page-table lock in turn.
 */
#include "file/file.h"
#include "mmu/pgtable.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "trace/trace.h"

struct reference_walk {
    struct rmap_walk_control control;
    bool young;
    uint32_t vm_flags;
};

bool page_mapping_inuse(const struct page *page)
{
    return page->mapcount > 0 || page->swap_slot ||
           (page->use == FRAME_FILE && page->file->i_mmap.node);
}

static bool page_referenced_one(struct rmap_walk_control *control,
                                struct vm_area_struct *vma, vaddr_t address)
{
    TRACE_CALL();
    struct reference_walk *walk = container_of(control, struct reference_walk, control);
    ptep_t ptep = page_check_address(control, vma->vm_mm, address);

    if (!ptep)
        return true;
    /* A locked mapping is left for try_to_unmap_one(), which takes the page off the
     * lists. */
    bool young = pte_young(ptep_get(ptep)) && !(vma->vm_flags & VM_LOCKED);

    if (young) {
        set_pte(ptep, pte_mkold(ptep_get(ptep)));
        charge(COST_PTE);
        walk->young = true;
        walk->vm_flags |= vma->vm_flags;
    }
    TRACE(pte_aged, vma->vm_mm, address, control->page, young,
          (vma->vm_flags & VM_EXEC) != 0);
    /* An access that hits the TLB would not set the bit again. */
    if (young)
        flush_tlb_page(vma->vm_mm, address);
    return rmap_walk_goes_on(control);
}

bool page_referenced(struct page *page, uint32_t *vm_flags)
{
    TRACE_CALL();
    struct reference_walk walk = {
        .control = {.rmap_one = page_referenced_one, .page = page}};
    bool flagged = page->referenced;

    if (page->mapcount > 0)
        rmap_walk(&walk.control);
    page->referenced = false;
    *vm_flags |= walk.vm_flags;
    return flagged || walk.young;
}
