/*
 * A walk goes through the places where a page might be mapped, and checks the entry at
 * each. The design supplies the places, and the caller says what to do there.
 *
 * Locks: the design's own throughout, and each page-table lock in turn.
 */
#include "file/file.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "trace/trace.h"

void rmap_walk_unlocked(struct rmap_walk_control *walk)
{
    if (walk->page->use == FRAME_ANON)
        machine->rmap->rmap_walk_anon(walk);
    else if (machine->rmap->rmap_walk_file)
        machine->rmap->rmap_walk_file(walk);
    else
        machine->file_rmap->walk(walk);
}

void rmap_walk(struct rmap_walk_control *walk)
{
    TRACE_CALL();
    const struct page *page = walk->page;
    struct lock *lock = is_found_by_file(page) ? page->file->i_mmap_lock
                                               : RMAP_HOOK(walk_lock, NULL, page);

    if (lock)
        lock_read(lock);
    rmap_walk_unlocked(walk);
    if (lock)
        lock_release(lock);
}

/* Returns false if the walk has to leave this entry alone. */
static bool lock_page_table(const struct rmap_walk_control *walk,
                            const struct mm_struct *mm)
{
    if (!machine->rmap->walk_trylocks) {
        lock_briefly(mm->page_table_lock);
        return true;
    }
    if (lock_is_held(mm->page_table_lock))
        return !walk->may_give_up;
    lock_count(mm->page_table_lock);
    return true;
}

bool visit_vma(struct rmap_walk_control *walk, struct vm_area_struct *vma,
               uint32_t group)
{
    pgoff_t index = walk->page->index;
    struct rmap_candidate at = {
        .mm = vma->vm_mm,
        .vma = vma,
        .address = vma_address(vma, index),
        .nowhere = index - vma->vm_pgoff >= vma_pages(vma),
        .group = group,
    };

    return walk->rmap_one(walk, &at);
}

ptep_t page_check_address(struct rmap_walk_control *walk, struct rmap_candidate *at)
{
    bool can_look = !at->nowhere && lock_page_table(walk, at->mm);
    ptep_t ptep = can_look ? pte_find(at->mm, at->address) : NULL;

    walk->visits++;
    machine->counters.rmap_visits++;
    machine->counters.ptes_scanned += at->scanned + walk->scanned_since;
    charge(COST_RMAP_VISIT);
    charge_each(COST_PTE_SCAN, at->scanned + walk->scanned_since);
    walk->scanned_since = 0;
    /* Being listed proves nothing: this process may have copied the page since. */
    if (!ptep || vm_normal_page(ptep_get(ptep)) != walk->page)
        return NULL;
    walk->hits++;
    if (!at->vma)
        at->vma = vma_lookup(at->mm, at->address);
    return ptep;
}

bool rmap_walk_goes_on(const struct rmap_walk_control *walk)
{
    return !machine->settings.rmap_early_exit ||
           (int32_t)walk->hits < page_mapcount(walk->page);
}

static bool check_mapper(struct rmap_walk_control *walk, struct rmap_candidate *at)
{
    bool by_vma = at->vma != NULL; /* asked first, since a hit fills it in */
    bool hit = page_check_address(walk, at) != NULL;

    if (by_vma && at->nowhere)
        TRACE(rmap_skip, at->mm, at->vma, walk->page, walk->hits, walk->visits);
    else if (by_vma)
        TRACE(rmap_visit, at->mm, at->address, at->vma, walk->page, hit, walk->hits,
              walk->visits);
    else
        TRACE(rmap_probe, at->mm, at->address, walk->page, hit, walk->hits,
              walk->visits, at->scanned);
    return rmap_walk_goes_on(walk);
}

struct rmap_walk_control find_mappers(const struct mm_struct *mm, vaddr_t address)
{
    TRACE_CALL();
    struct page *page = vm_normal_page(pte_lookup(mm, address));
    struct rmap_walk_control walk = {.rmap_one = check_mapper, .page = page};

    if (!page) {
        TRACE(rmap_no_page, mm, address);
        return walk;
    }
    TRACE(rmap_start, page);
    rmap_walk(&walk);
    TRACE(rmap_done, page, walk.visits, walk.hits);
    return walk;
}
