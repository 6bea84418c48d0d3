/*
 * To evict a page, the kernel follows the reverse map to every entry that points at it.
 *
 *     a file's page        its entries are emptied: the VMA knows where it came from
 *     an anonymous page    its entries get the number of its slot in swap
 *     one after MADV_FREE  its entries are emptied, unless one is dirty again
 *
 * A clean page is then freed. A dirty one is only sent to the disk; a later scan frees
 * it, unless a fault has mapped it again by then.
 *
 * Locks: the page's own, the reverse map's, and each page table's in turn.
 */
#include "file/file.h"
#include "frames/page_lock.h"
#include "huge/huge.h"
#include "mm/mman.h"
#include "mm/vma.h"
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"
#include "reclaim/sweep.h"
#include "rmap/nonlinear.h"
#include "task/task.h"
#include "time/costs.h"
#include "trace/trace.h"

struct unmap_walk {
    struct rmap_walk_control control;
    bool locked;
};

void unmap_pte(const struct vm_area_struct *vma, vaddr_t address, ptep_t ptep,
               bool walked)
{
    pte_t pte = ptep_get(ptep);
    struct page *page = pte_page(pte);

    if (page->swap_slot) {
        bool exclusive = machine->era->anon_exclusive && page->exclusive;

        swap_duplicate(page->swap_slot);
        vma->vm_mm->swap_ents++;
        swap_slot(page->swap_slot)->pid = vma->vm_mm->owner->pid;
        swap_slot(page->swap_slot)->address = address;
        set_pte(ptep, swp_entry_to_pte(page->swap_slot, exclusive));
    } else {
        set_pte(ptep, pte_for_absent_page(vma, address, page));
    }
    charge(COST_PTE);
    page->exclusive = false;
    page_remove_rmap(page, vma, address, pte);
    put_page(page); /* the cache still has it */
    TRACE(pte_evict, vma->vm_mm, address, page, walked);
    /* A CPU that kept the translation could write to the frame after it is saved. */
    if (machine->settings.reclaim_flush)
        flush_tlb_page(vma->vm_mm, address);
    else
        TRACE(flush_skipped, vma->vm_mm, address, page);
}

/* Returns false, and leaves the entry, if the page has been written since MADV_FREE. */
static bool discard_pte(const struct vm_area_struct *vma, vaddr_t address, ptep_t ptep)
{
    pte_t pte = ptep_get(ptep);
    struct page *page = pte_page(pte);

    page->dirty |= pte_dirty(pte);
    if (page->dirty || page->holds > 1)
        return false;
    set_pte(ptep, (pte_t){0});
    charge(COST_PTE);
    flush_tlb_page(vma->vm_mm, address);
    page_remove_rmap(page, vma, address, pte);
    TRACE(pte_discard, vma->vm_mm, address, page);
    put_page(page);
    return true;
}

static bool try_to_unmap_one(struct rmap_walk_control *control,
                             struct rmap_candidate *at)
{
    TRACE_CALL();
    struct unmap_walk *walk = container_of(control, struct unmap_walk, control);
    ptep_t ptep = page_check_address(control, at);

    if (!ptep)
        return true;
    struct page *page = control->page;
    bool goes_on = true;

    walk->locked = at->vma->vm_flags & VM_LOCKED;
    if (walk->locked)
        mlock_vma_page(page, at->vma);
    else if (page->lazyfree)
        goes_on = discard_pte(at->vma, at->address, ptep) && !page_is_gone(page);
    else
        unmap_pte(at->vma, at->address, ptep, /*walked=*/true);
    lock_release(at->ptl);
    return goes_on && !walk->locked &&
           (page_mapped(page) || !machine->settings.rmap_early_exit);
}

/* Returns false if a locked mapping stopped it. Entries removed before that stay so. */
static bool try_to_unmap(struct page *page)
{
    TRACE_CALL();
    struct unmap_walk walk = {.control = {.rmap_one = try_to_unmap_one, .page = page}};

    if (machine->rmap->swap_out)
        return true; /* there is no walk, so only a sweep could have unmapped it */
    if (page_mapped(page))
        rmap_walk(&walk.control);
    if (page_mapped(page) && !walk.locked && is_found_by_file(page))
        sweep_nonlinear(page);
    return !walk.locked;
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
    page->reclaim = true;
    machine->counters.nr_vmscan_write++;
    TRACE(page_written, page, page->swap_slot);
    return VERDICT_WRITE;
}

static void note_eviction(const struct page *page, enum evict_reason reason)
{
    struct eviction *note =
        &machine->evictions[machine->nr_evicted++ % EVICTIONS_NOTED];

    *note = (struct eviction){.pfn = page_to_pfn(page),
                              .swap_slot = page->swap_slot,
                              .reason = reason,
                              .frees = machine->counters.pgfree};
    if (page->swap_slot) {
        note->pid = swap_slot(page->swap_slot)->pid;
        note->address = swap_slot(page->swap_slot)->address;
    } else {
        note->file = page->file->name;
        note->index = page->index;
    }
}

/* A fault may be waiting to map it again, or an unmap may have freed it already. */
static bool is_wanted_by_others(const struct page *page)
{
    return page->holds > 1 || page_is_gone(page);
}

static void remove_mapping(const struct scan_control *sc, struct page *page,
                           enum evict_reason reason)
{
    if (machine->reclaim->page_evicted)
        machine->reclaim->page_evicted(page, sc->target);
    note_eviction(page, reason);
    count_reclaim_event(sc, page, pgsteal);
    if (page->swap_slot)
        delete_from_swap_cache(page);
    else
        delete_from_page_cache(page);
}

static noinline enum verdict discard_page(const struct scan_control *sc,
                                          struct page *page)
{
    TRACE_CALL();
    if (!try_to_unmap(page))
        return VERDICT_MLOCKED;
    if (page_is_gone(page)) {
        mod_page_state(page, pglazyfreed, +1);
        count_reclaim_event(sc, page, pgsteal);
        return VERDICT_FREE;
    }
    if (!page->dirty)
        return VERDICT_BUSY;
    cancel_lazyfree(page);
    return VERDICT_REWRITTEN;
}

enum verdict evict_page(const struct scan_control *sc, struct page *page,
                        enum evict_reason reason, bool may_write)
{
    TRACE_CALL();
    if (is_wanted_by_others(page))
        return VERDICT_BUSY;
    if (page->lazyfree && !machine->rmap->swap_out)
        return discard_page(sc, page);
    if (page->use == FRAME_ANON && !add_to_swap(page))
        return VERDICT_NO_SWAP;
    TRACE(evict, page, reason);
    if (!try_to_unmap(page))
        return VERDICT_MLOCKED;
    if (page_mapped(page))
        return VERDICT_MAPPED;
    if (is_wanted_by_others(page))
        return VERDICT_BUSY;
    if (page->dirty)
        return may_write ? pageout(page) : VERDICT_KEEP;
    remove_mapping(sc, page, reason);
    return VERDICT_FREE;
}

static void unmap_any_page(struct sweep *sweep, const struct vm_area_struct *vma,
                           vaddr_t address, ptep_t ptep)
{
    struct page *page = sweep_finds_page(ptep);

    (void)sweep;
    if (page && page->list != LRU_UNEVICTABLE &&
        (page->use == FRAME_FILE || add_to_swap(page)))
        unmap_pte(vma, address, ptep, /*walked=*/false);
}

/* Where no walk leads, only a sweep can get at the entries. */
static void unmap_unfindable(void)
{
    TRACE_CALL();
    struct sweep sweep = {.visit = unmap_any_page,
                          .with_flags = machine->rmap->swap_out ? 0 : VM_NONLINEAR,
                          .without_flags = VM_LOCKED};

    if (machine->rmap->rmap_walk_file && !machine->rmap->swap_out)
        return; /* a pte_chain leads everywhere */
    for (const struct task_struct *task = first_task_from(0); task;) {
        struct mm_struct *mm = task->mm;
        uint32_t next_pid = task->pid + 1;

        mmgrab(mm);
        sweep_ptes(&sweep, mm, 0, machine->arch->task_size);
        mmdrop(mm);
        task = first_task_from(next_pid);
    }
}

/* After MADV_FREE its parts need no slots in swap, so they can go without a split. */
static noinline void break_up_huge_page(struct page *page)
{
    hold_page(page);
    if (page->lazyfree)
        split_huge_mappings(page, SPLIT_RECLAIM);
    else
        split_huge_page(page, SPLIT_RECLAIM);
    release_page(page);
}

void evict_all_pages(void)
{
    TRACE_CALL();
    const struct scan_control sc = {.target = root_mem_cgroup};

    unmap_unfindable();
    for (pfn_t pfn = 0; pfn < machine->zone.first_unused; pfn++) {
        struct page *page = pfn_to_page(pfn);

        if (page->compound && page->list < NR_EVICTABLE_LISTS)
            break_up_huge_page(page);
        if (page->list >= NR_EVICTABLE_LISTS || page->holds > 0 ||
            (page->compound && !page->lazyfree) || !trylock_page(page))
            continue;
        hold_page(page);
        charge(COST_SCAN_PAGE);

        enum verdict verdict = evict_page(&sc, page, EVICT_FORCED, /*may_write=*/true);

        if (verdict == VERDICT_REWRITTEN && page->compound)
            split_huge_page(page, SPLIT_RECLAIM);
        if (verdict == VERDICT_REWRITTEN) /* it is an ordinary anonymous page again */
            verdict = evict_page(&sc, page, EVICT_FORCED, /*may_write=*/true);
        if (verdict == VERDICT_NO_SWAP)
            TRACE(swap_full, page);
        unlock_page(page);
        release_page(page);
    }
}
