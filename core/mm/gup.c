/*
 * "Get user pages". Sometimes it is the kernel that needs a process's page: to show it
 * to a debugger, or because a call has promised that it is in RAM. No MMU takes part.
 * The kernel reads the page tables, and calls the fault handler itself.
 *
 * Bringing in a whole range is called populating it. These calls do that:
 *
 *     mlock              its range
 *     mprotect           locked private pages that it makes writable
 *     mremap             what it adds to a locked VMA
 *     remap_file_pages   its range
 *
 * Locks: mmap_sem for reading.
 * Unlike Linux: any page may have to wait for the disk, and an operation cannot stop in
 * its middle. So a call only notes its ranges, and each page is an operation after it.
 */
#include "mm/gup.h"

#include "mm/fault.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "trace/trace.h"

struct populate_range {
    struct list_head queue;
    vaddr_t start, end;
    bool ignore_errors;
};

enum status get_user_page(struct mm_struct *mm, vaddr_t address, bool write,
                          struct page **page)
{
    TRACE_CALL();
    pte_t pte = pte_lookup(mm, address);

    if (current->retry.in_fault || !pte_present(pte) || (write && !pte_write(pte))) {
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

void mm_populate(vaddr_t start, vaddr_t end, bool ignore_errors)
{
    if (start >= end)
        return;
    struct populate_range *range = arena_alloc(sizeof(*range));

    *range = (struct populate_range){
        .start = start, .end = end, .ignore_errors = ignore_errors};
    list_add_tail(&range->queue, &current->to_populate);
}

bool populate_pending(void)
{
    return !list_empty(&current->to_populate);
}

static struct populate_range *first_range(void)
{
    return list_first_entry(&current->to_populate, struct populate_range, queue);
}

static void drop_range(struct populate_range *range)
{
    list_del(&range->queue);
    arena_free(range, sizeof(*range));
}

void cancel_populate(void)
{
    while (populate_pending())
        drop_range(first_range());
}

enum status populate_next_page(struct mm_struct *mm, vaddr_t *address)
{
    struct populate_range *range = first_range();
    /* Another thread may have unmapped some of the range by now. */
    struct vm_area_struct *vma = find_vma_intersection(mm, range->start, range->end);

    if (!vma) {
        drop_range(range);
        return OK;
    }
    *address = MAX(range->start, vma->vm_start);
    enum status status = populate_vma_page(vma, *address);

    if (status == RETRY)
        return RETRY;
    if (status && !range->ignore_errors) {
        cancel_populate();
        /* POSIX asks these two of mlock. */
        return status == EFAULT ? refuse(ENOMEM, WHY_UNREADABLE)
                                : refuse(EAGAIN, WHY_NO_MEMORY);
    }
    range->start = status ? vma->vm_end : *address + PAGE_SIZE;
    if (range->start >= range->end)
        drop_range(range);
    return OK;
}
