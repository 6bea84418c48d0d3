/*
 * "Get user pages". Sometimes it is the kernel that needs a process's page: to show it
 * to a debugger, or because a call has promised that it is in RAM. No MMU takes part.
 * The kernel reads the page tables, and calls the fault handler itself.
 *
 * Bringing in a whole range is called populating it. These calls do that:
 *
 *     mmap               its range, with MAP_POPULATE
 *     mlock              its range
 *     mprotect           locked private pages that it makes writable
 *     mremap             what it adds to a locked VMA
 *     remap_file_pages   its range
 *
 * Locks: mmap_sem, which the caller holds.
 * Unlike Linux 6.1: a call populates under its write lock, as mlock did in 2.6.31.
 */
#include "mm/gup.h"

#include "mm/fault.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "task/task.h"
#include "trace/trace.h"

static bool allows(pte_t pte, bool write)
{
    return pte_present(pte) && (!write || pte_write(pte));
}

enum status get_user_page(struct mm_struct *mm, vaddr_t address, bool write,
                          struct page **page)
{
    TRACE_CALL();
    /* A handler that loses a race changes nothing, so once may not be enough. */
    while (!allows(pte_lookup(mm, address), write)) {
        enum status status = faultin_page(mm, address, write);

        /* The process made no access, so it gets no signal. */
        if (status)
            return status == SIGSEGV || status == SIGBUS ? EFAULT : status;
    }
    *page = pte_page(pte_lookup(mm, address));
    /* No MMU has set the accessed bit, so reclaim must be told. */
    if ((*page)->use != FRAME_ZERO)
        mark_page_accessed(*page);
    return OK;
}

static enum status populate_vma_page(const struct vm_area_struct *vma, vaddr_t address)
{
    TRACE_CALL();
    /* Any copy-on-write is done now, so that no later access has to wait for one. */
    bool write = (vma->vm_flags & (VM_WRITE | VM_SHARED)) == VM_WRITE;
    struct page *page;

    if (!(vma->vm_flags & VM_ACCESS_FLAGS))
        return EFAULT;
    return get_user_page(vma->vm_mm, address, write, &page);
}

static enum status populate_vma_page_range(const struct vm_area_struct *vma,
                                           vaddr_t start, vaddr_t end)
{
    for_each_address(address, MAX(start, vma->vm_start), MIN(end, vma->vm_end)) {
        cond_resched();
        machine->scenario.last_address = address; /* for the picture */

        enum status status = signal_pending() ? EINTR : populate_vma_page(vma, address);

        if (status)
            return status;
    }
    return OK;
}

enum status mm_populate(struct mm_struct *mm, vaddr_t start, vaddr_t end,
                        bool ignore_errors)
{
    for_each_vma_in(vma, mm, start, end) {
        enum status status = populate_vma_page_range(vma, start, end);

        if (fatal_signal_pending())
            return EINTR;
        /* POSIX asks these two of mlock. */
        if (status && !ignore_errors)
            return status == EFAULT ? refuse(ENOMEM, WHY_UNREADABLE)
                                    : refuse(EAGAIN, WHY_NO_MEMORY);
    }
    return OK;
}
