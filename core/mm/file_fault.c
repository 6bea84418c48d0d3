/*
 * The first touch of a page in a mapped file brings it into the page cache. Then:
 *
 *     a read            maps the cache's frame
 *     a shared write    maps it writable, and notes that it must go back to disk
 *     a private write   maps a copy, which is anonymous memory from then on
 *
 * Locks in Linux: mmap_sem for reading, the page's own, and the page-table lock.
 * Unlike Linux: no fault-around, which would map the cached neighbours too.
 */
#include "file/file.h"
#include "mm/fault.h"
#include "mm/mman.h"
#include "mmu/pgtable.h"
#include "rmap/nonlinear.h"
#include "trace/trace.h"

static enum status filemap_fault(const struct vm_fault *vmf, struct page **page)
{
    TRACE_CALL();
    struct file *file = vmf->vma->vm_file;
    pgoff_t index = pte_to_pgoff(vmf->vma, vmf->address, ptep_get(vmf->ptep));

    if (index >= file->size) {
        TRACE(sigbus, vmf->mm, vmf->address, vmf->vma);
        return SIGBUS;
    }
    return is_shmem(file) ? shmem_getpage(file, index, page)
                          : filemap_get_page(vmf->mm, file, index, page);
}

static enum status do_cow_fault(struct vm_fault *vmf)
{
    TRACE_CALL();
    struct page *cached;
    enum status status = RMAP_HOOK(anon_vma_prepare, OK, vmf->vma);

    if (status == OK)
        status = filemap_fault(vmf, &cached);
    if (status)
        return status;
    TRACE(cow_file_page, vmf->mm, vmf->address, cached);
    struct page *page = copy_user_page(vmf, cached);
    if (!page)
        return ENOMEM;
    map_new_anon_page(vmf, page);
    TRACE(page_mapped, vmf->mm, vmf->address, page);
    return OK;
}

enum status do_fault(struct vm_fault *vmf)
{
    TRACE_CALL();
    struct page *page;

    if (vmf->write && !(vmf->vma->vm_flags & VM_SHARED))
        return do_cow_fault(vmf);
    enum status status = filemap_fault(vmf, &page);
    if (status == OK)
        status = page_link_pte(page, vmf->mm, vmf->address);
    if (status)
        return status;
    get_page(page);
    page_add_file_rmap(page, vmf->mm);
    if (vmf->write)
        set_page_dirty(page);
    set_pte(vmf->ptep,
            vmf->write ? mk_written_pte(page, vmf->vma) : mk_pte(page, vmf->vma));
    TRACE(file_page_mapped, vmf->mm, vmf->address, page,
          pte_write(ptep_get(vmf->ptep)));
    mlock_vma_page(page, vmf->vma);
    return OK;
}
