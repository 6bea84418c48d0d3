/*
 * When a process uses a page, the only trace is the "young" bit in its own entry. To
 * learn whether anyone has used a frame, reclaim must follow the reverse map to every
 * entry, read the bit, and clear it for next time.
 *
 * Locks: the reverse map's, and each page table's in turn.
 */
#include "cgroup/memcontrol.h"
#include "mmu/pgtable.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "trace/trace.h"

struct reference_walk {
    struct rmap_walk_control control;
    struct young_ptes *found;
    const struct mm_struct *first_mapper;
};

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
    struct young_ptes *found = walk->found;

    /* A group that is short of memory is not held back by what outsiders use. */
    if (!mem_cgroup_is_descendant(at->mm->memcg, found->within))
        return true;

    ptep_t ptep = page_check_address(control, at);

    if (!ptep)
        return true;
    /* A locked mapping is left to try_to_unmap_one(), which reports it as mlocked. */
    bool locked = at->vma->vm_flags & VM_LOCKED;
    bool young = !locked && ptep_clear_young(ptep);
    bool favoured = !locked && at->mm == found->favoured;

    if (!walk->first_mapper)
        walk->first_mapper = at->mm;
    found->young += young;
    found->by_favour += favoured;
    if (young || favoured)
        found->vm_flags |= at->vma->vm_flags;
    TRACE(pte_aged, at->mm, at->address, control->page, young,
          (at->vma->vm_flags & VM_EXEC) != 0);
    /* An access that hits the TLB would not set the bit again. */
    if (young)
        flush_tlb_page(at->mm, at->address);
    lock_release(at->ptl);
    return rmap_walk_goes_on(control);
}

void page_referenced(struct page *page, struct young_ptes *found)
{
    TRACE_CALL();
    struct reference_walk walk = {
        .control = {.rmap_one = page_referenced_one, .page = page}, .found = found};

    if (page_mapped(page) && !machine->rmap->swap_out)
        rmap_walk(&walk.control);
    if (walk.first_mapper && page_mapped(page))
        RMAP_HOOK(page_visited, (void)0, page, walk.first_mapper);
}
