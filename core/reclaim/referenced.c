/*
 * When a process uses a page, the only trace is the "young" bit in its own entry. To
 * learn whether anyone has used a frame, reclaim must follow the reverse map to every
 * entry, read the bit, and clear it for next time.
 *
 * Locks: the reverse map's, and each page table's in turn.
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
    const struct mm_struct *first_mapper;
};

bool page_mapping_inuse(const struct page *page)
{
    return page_mapped(page) || page->swap_slot ||
           (page->use == FRAME_FILE && page->file->nr_vmas > 0);
}

bool ptep_clear_young(ptep_t ptep)
{
    if (!pte_young(ptep_get(ptep)))
        return false;
    set_pte(ptep, pte_mkold(ptep_get(ptep)));
    charge(COST_PTE);
    return true;
}

static bool page_referenced_one(struct rmap_walk_control *control,
                                struct rmap_candidate *at)
{
    TRACE_CALL();
    struct reference_walk *walk = container_of(control, struct reference_walk, control);
    ptep_t ptep = page_check_address(control, at);

    if (!ptep)
        return true;
    /* A locked mapping is left to try_to_unmap_one(), which reports it as mlocked. */
    bool young = !(at->vma->vm_flags & VM_LOCKED) && ptep_clear_young(ptep);

    if (!walk->first_mapper)
        walk->first_mapper = at->mm;
    if (young) {
        walk->young = true;
        walk->vm_flags |= at->vma->vm_flags;
    }
    TRACE(pte_aged, at->mm, at->address, control->page, young,
          (at->vma->vm_flags & VM_EXEC) != 0);
    /* An access that hits the TLB would not set the bit again. */
    if (young)
        flush_tlb_page(at->mm, at->address);
    lock_release(at->ptl);
    return rmap_walk_goes_on(control);
}

bool page_referenced(struct page *page, uint32_t *vm_flags)
{
    TRACE_CALL();
    struct reference_walk walk = {
        .control = {.rmap_one = page_referenced_one, .page = page}};
    bool flagged = page->referenced;

    if (page_mapped(page) && !machine->rmap->swap_out)
        rmap_walk(&walk.control);
    if (walk.first_mapper && page_mapped(page))
        RMAP_HOOK(page_visited, (void)0, page, walk.first_mapper);
    page->referenced = false;
    *vm_flags |= walk.vm_flags;
    return flagged || walk.young;
}
