/*
 * A walk goes through the places where a page might be mapped, and checks the entry at
 * each. The design supplies the places, and the caller says what to do there.
 *
 * Locks: the design's own throughout, which keeps the VMAs and processes on its list
 * alive. And the page table's, wherever the page is found.
 * Unlike Linux: the look before locking a table also compares the frame's number.
 */
#include "file/file.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "trace/trace.h"

void rmap_walk_unlocked(struct rmap_walk_control *walk)
{
    host_might_stop();
    if (walk->page->use == FRAME_ANON)
        machine->rmap->rmap_walk_anon(walk);
    else if (machine->rmap->rmap_walk_file)
        machine->rmap->rmap_walk_file(walk);
    else
        machine->file_rmap->walk(walk);
}

/* Returns false, having visited nothing, if the page has moved to another list. */
static bool lock_and_walk(struct rmap_walk_control *walk)
{
    const struct page *page = walk->page;
    const void *mapping = page->mapping;
    struct lock *lock = is_found_by_file(page) ? page->file->i_mmap_lock
                                               : RMAP_HOOK(walk_lock, NULL, page);

    if (lock)
        lock_read(lock);

    /* Much may have happened while this task waited. */
    bool same = page->mapping == mapping;

    walk->locked = lock != NULL;
    if (same && page_mapped(page))
        rmap_walk_unlocked(walk);
    if (lock)
        lock_release(lock);
    return same;
}

void rmap_walk(struct rmap_walk_control *walk)
{
    TRACE_CALL();
    for (bool done = false; !done && page_mapped(walk->page);) {
        /* The page's last unmap would otherwise free its anon_vma under this task. */
        void *mapping = walk->page->use == FRAME_ANON ? walk->page->mapping : NULL;

        if (mapping)
            RMAP_HOOK(get_mapping, (void)0, mapping);
        done = lock_and_walk(walk);
        if (mapping)
            RMAP_HOOK(put_mapping, (void)0, mapping);
    }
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

    return visit_candidate(walk, &at);
}

static bool maps_page(const struct rmap_walk_control *walk,
                      const struct rmap_candidate *at)
{
    /* Being listed proves nothing: this process may have copied the page since. */
    return !at->nowhere &&
           vm_normal_page(pte_lookup(at->mm, at->address)) == walk->page;
}

static bool count_visit(struct rmap_walk_control *walk, const struct rmap_candidate *at)
{
    walk->visits++;
    machine->counters.rmap_visits++;
    machine->counters.ptes_scanned += at->scanned + walk->scanned_since;
    charge(COST_RMAP_VISIT);
    charge_each(COST_PTE_SCAN, at->scanned + walk->scanned_since);
    walk->scanned_since = 0;
    return maps_page(walk, at);
}

static void count_hit(struct rmap_walk_control *walk, struct rmap_candidate *at)
{
    walk->hits++;
    if (!at->vma)
        at->vma = vma_lookup(at->mm, at->address);
}

bool page_is_mapped_at(struct rmap_walk_control *walk, struct rmap_candidate *at)
{
    if (!count_visit(walk, at))
        return false;
    count_hit(walk, at);
    return true;
}

/* Returns false if the walk has to leave this PTE alone. */
static bool lock_page_table(struct lock *ptl)
{
    /* Everyone else takes the page table's lock first, and then the pte_chain's. */
    if (machine->rmap->walk_trylocks && machine->settings.walk_trylock)
        return lock_try(ptl);
    lock_quietly(ptl);
    return true;
}

static noinline ptep_t lock_and_look_again(struct rmap_walk_control *walk,
                                           struct rmap_candidate *at)
{
    at->ptl = pte_table(at->mm, at->address)->pte.lock;
    if (!lock_page_table(at->ptl))
        return NULL;

    const struct page *table = pte_table(at->mm, at->address);

    if (table && table->pte.lock == at->ptl && maps_page(walk, at)) {
        count_hit(walk, at);
        return pte_offset(table, at->address);
    }
    lock_release(at->ptl);
    return NULL;
}

ptep_t page_check_address(struct rmap_walk_control *walk, struct rmap_candidate *at)
{
    return count_visit(walk, at) ? lock_and_look_again(walk, at) : NULL;
}

bool rmap_walk_goes_on(const struct rmap_walk_control *walk)
{
    return !machine->settings.rmap_early_exit ||
           (int32_t)walk->hits < page_mapcount(walk->page);
}

static bool check_mapper(struct rmap_walk_control *walk, struct rmap_candidate *at)
{
    bool by_vma = at->vma != NULL; /* asked first, since a hit fills it in */
    bool hit = walk->locked ? page_check_address(walk, at) != NULL
                            : page_is_mapped_at(walk, at);

    if (by_vma && at->nowhere)
        TRACE(rmap_skip, at->mm, at->vma, walk->page, walk->hits, walk->visits);
    else if (by_vma)
        TRACE(rmap_visit, at->mm, at->address, at->vma, walk->page, hit, walk->hits,
              walk->visits);
    else if (hit || !maps_page(walk, at)) /* or else its table was locked */
        TRACE(rmap_probe, at->mm, at->address, walk->page, hit, walk->hits,
              walk->visits, at->scanned);
    if (hit && walk->locked)
        lock_release(at->ptl);
    /* So that other CPUs are seen to arrive during the walk, and not after it. */
    if (walk->locked && machine->settings.cpus > 1)
        catch_up();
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
    hold_page(page);
    rmap_walk(&walk);
    TRACE(rmap_done, page, walk.visits, walk.hits);
    release_page(page);
    return walk;
}
