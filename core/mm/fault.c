/*
 * A page fault is the MMU asking the kernel for help. The kernel compares what the
 * process may do (the VMA) with what is set up so far (the entry):
 *
 *     no VMA, or it forbids the access    SIGSEGV
 *     empty entry, read                   map the zero page
 *     empty entry, write                  map a new frame of zeros
 *     read-only entry, write              copy or reuse the page (cow.c)
 *
 * Locks in Linux: mmap_lock for reading, and the page-table lock to change the entry.
 * Unlike Linux: with no frame free the access fails, where Linux would reclaim one.
 */
#include "mm/fault.h"

#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "task/task.h"
#include "trace/trace.h"

struct page *alloc_zeroed_user_page(const struct vm_fault *vmf)
{
    struct page *page = alloc_page(FRAME_ANON);

    if (!page)
        return NULL;
    /* It may still hold another process's secrets. */
    page->value = 0;
    machine->counters.pages_cleared++;
    TRACE(frame_cleared, vmf->mm, vmf->address, page);
    return page;
}

pte_t mk_written_pte(const struct page *page, const struct vm_area_struct *vma)
{
    return pte_mkwrite(pte_mkdirty(mk_pte(page, vma)));
}

static enum status do_anonymous_page(const struct vm_fault *vmf)
{
    TRACE_CALL();
    if (!vmf->write) {
        /* All unwritten pages read the same, so one frame can stand for them all. */
        struct page *zero_page = pfn_to_page(ZERO_PFN);

        set_pte(vmf->ptep, pte_mkspecial(mk_pte(zero_page, vmf->vma)));
        TRACE(zero_page_mapped, vmf->mm, vmf->address, zero_page);
        return OK;
    }
    if (machine->rmap->anon_vma_prepare(vmf->vma))
        return ENOMEM;
    struct page *page = alloc_zeroed_user_page(vmf);
    if (!page)
        return ENOMEM;

    page_add_new_anon_rmap(page, vmf->vma, vmf->address);
    vmf->mm->rss++;
    set_pte(vmf->ptep, mk_written_pte(page, vmf->vma));
    TRACE(page_mapped, vmf->mm, vmf->address, page);
    return OK;
}

static enum status handle_mm_fault(struct vm_fault *vmf)
{
    TRACE_CALL();
    struct page *table = pte_alloc(vmf->mm, vmf->address);

    machine->counters.pgfault++;
    if (!table)
        return ENOMEM;
    vmf->ptep = pte_offset(table, vmf->address);
    if (pte_none(ptep_get(vmf->ptep)))
        return do_anonymous_page(vmf);
    return do_wp_page(vmf);
}

static bool access_error(const struct vm_area_struct *vma, enum access access)
{
    /* The hardware cannot forbid reading a page that allows anything else. */
    return !(vma->vm_flags & (access == ACCESS_WRITE ? VM_WRITE : VM_ACCESS_FLAGS));
}

enum status do_page_fault(struct mm_struct *mm, const struct fault *fault)
{
    TRACE_CALL();
    struct vm_area_struct *vma = vma_lookup(mm, fault->address);

    if (!vma) {
        TRACE(segv_unmapped, mm, fault->address);
        return SIGSEGV;
    }
    if (access_error(vma, fault->access)) {
        TRACE(segv_denied, mm, fault->address, vma, fault->access);
        return SIGSEGV;
    }
    TRACE(fault_allowed, mm, fault->address, vma, fault->access, fault->protection);

    struct vm_fault vmf = {mm, vma, fault->address, fault->access == ACCESS_WRITE,
                           NULL};
    enum status status = handle_mm_fault(&vmf);
    if (status == OK)
        mm->owner->min_flt++;
    return status;
}
