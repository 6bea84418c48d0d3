/*
 * mlock brings a range into RAM and keeps it there, for a key that must never reach
 * swap or a program that cannot wait for the disk. Its pages move to the unevictable
 * list, where scans waste no time on them, until their last locked mapping goes.
 *
 * Locks: mmap_sem for writing, and the page table's.
 * Unlike Linux: no limit on locked memory, as after `ulimit -l unlimited`. The search
 * for another locked mapping never stops, and so needs no lock.
 */
#include "mm/gup.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

struct lock_walk {
    struct rmap_walk_control control;
    bool locked;
};

void mlock_vma_page(struct page *page, const struct vm_area_struct *vma)
{
    if (!(vma->vm_flags & VM_LOCKED) || page->list == LRU_UNEVICTABLE)
        return;
    move_page_to_lru(page, LRU_UNEVICTABLE);
    TRACE(page_mlocked, page, .lock = true);
}

static bool find_locked_mapper(struct rmap_walk_control *control,
                               struct rmap_candidate *at)
{
    struct lock_walk *walk = container_of(control, struct lock_walk, control);

    walk->locked = page_is_mapped_at(control, at) && (at->vma->vm_flags & VM_LOCKED);
    return !walk->locked && rmap_walk_goes_on(control);
}

void munlock_vma_page(struct page *page)
{
    TRACE_CALL();
    struct lock_walk walk = {.control = {.rmap_one = find_locked_mapper, .page = page}};

    if (page->list != LRU_UNEVICTABLE)
        return;
    /* The page does not count its locks, so only the reverse map can tell. */
    if (page_mapped(page))
        rmap_walk_unlocked(&walk.control);
    if (walk.locked)
        return;
    move_page_to_lru(page, inactive_lru(page));
    TRACE(page_mlocked, page, .lock = false);
}

/* Brings the pages that are already in RAM into line with their VMA. */
static void mlock_vma_pages_range(const struct mm_struct *mm, vaddr_t start,
                                  vaddr_t end)
{
    const struct vm_area_struct *vma = vma_lookup(mm, start);

    for_each_pte_range(range, mm, start, end) {
        pte_lock(range.table);
        for_each_address(address, range.start, range.end) {
            struct page *page = page_in_range(&range, address);

            if (page && (vma->vm_flags & VM_LOCKED))
                mlock_vma_page(page, vma);
            else if (page)
                munlock_vma_page(page);
        }
        pte_unlock(range.table);
    }
}

static enum status mlock_fixup(struct vm_area_struct *vma, vaddr_t start, vaddr_t end,
                               bool lock)
{
    TRACE_CALL();
    struct vm_area_struct range = vma_part(vma, start, end);

    range.vm_flags = lock ? vma->vm_flags | VM_LOCKED : vma->vm_flags & ~VM_LOCKED;
    if (range.vm_flags == vma->vm_flags)
        return OK;
    if (!vma_merge(&range, vma)) {
        if (vma_cut_out(vma, start, end))
            return ENOMEM;
        vma->vm_flags = range.vm_flags;
    }
    mlock_vma_pages_range(range.vm_mm, start, end);
    return OK;
}

enum status do_mlock(struct mm_struct *mm, vaddr_t start, uint64_t length, bool lock)
{
    TRACE_CALL();
    vaddr_t end = start + length;

    TRACE(mlock, mm, start, lock);
    /* A gap stops it, and what was changed before the gap stays changed. */
    for (vaddr_t at = start, next; at < end; at = next) {
        struct vm_area_struct *vma = vma_lookup(mm, at);

        if (!vma)
            return refuse(ENOMEM, WHY_STOPPED_AT_GAP);
        next = MIN(end, vma->vm_end);
        if (mlock_fixup(vma, at, next, lock))
            return ENOMEM;
    }
    return lock ? mm_populate(mm, start, end, /*ignore_errors=*/false) : OK;
}
