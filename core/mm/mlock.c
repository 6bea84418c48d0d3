/*
 * mlock brings a range into RAM and keeps it there, for a key that must never reach
 * swap or a program that cannot wait for the disk. Its pages move to the unevictable
 * list, where scans waste no time on them, until their last locked mapping goes.
 *
 * Locks in Linux: mmap_sem for writing, then for reading while it faults pages in.
 * Unlike Linux: no RLIMIT_MEMLOCK. Pages that mremap adds come in when first touched.
 */
#include "mm/fault.h"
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

    walk->locked = page_check_address(control, at) && (at->vma->vm_flags & VM_LOCKED);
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
        rmap_walk(&walk.control);
    if (walk.locked)
        return;
    move_page_to_lru(page, inactive_lru(page));
    TRACE(page_mlocked, page, .lock = false);
}

static void munlock_pages(const struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    for_each_pte_range(range, mm, start, end) {
        for_each_address(address, range.start, range.end) {
            struct page *page = page_in_range(&range, address);

            if (page)
                munlock_vma_page(page);
        }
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
    if (!lock)
        munlock_pages(range.vm_mm, start, end);
    return OK;
}

enum status do_mlock(struct mm_struct *mm, vaddr_t start, uint64_t length, bool lock)
{
    TRACE_CALL();
    TRACE(mlock, mm, start, lock);
    /* A hole stops it, and what was changed before the hole stays changed. */
    for (vaddr_t end = start + length, next; start < end; start = next) {
        struct vm_area_struct *vma = vma_lookup(mm, start);

        if (!vma)
            return ENOMEM;
        next = MIN(end, vma->vm_end);
        if (mlock_fixup(vma, start, next, lock))
            return ENOMEM;
    }
    return OK;
}

enum status mlock_populate(struct mm_struct *mm, vaddr_t address)
{
    TRACE_CALL();
    const struct vm_area_struct *vma = vma_lookup(mm, address);
    pte_t pte = pte_lookup(mm, address);

    if (!vma || !(vma->vm_flags & VM_ACCESS_FLAGS))
        return ENOMEM;
    /* Any copy-on-write is done now, so that no later access has to wait for one. */
    bool write = (vma->vm_flags & (VM_WRITE | VM_SHARED)) == VM_WRITE;
    struct fault fault = {address, .access = write ? ACCESS_WRITE : ACCESS_READ};

    if (!pte_present(pte) || (write && !pte_write(pte))) {
        enum status status = do_page_fault(mm, &fault);

        if (status)
            return status == RETRY ? RETRY : ENOMEM;
    }
    struct page *page = vm_normal_page(pte_lookup(mm, address));

    if (page)
        mlock_vma_page(page, vma);
    return OK;
}
