/*
 * The first touch of a page in a mapped file brings it into the page cache. Then:
 *
 *     a read            maps the cache's frame
 *     a shared write    maps it writable, and notes that it must go back to disk
 *     a private write   maps a copy, which is anonymous memory from then on
 *
 * With fault-around, a read also maps the neighbours that are cached already, since
 * setting a PTE costs far less than the fault that it may save.
 *
 * Locks: mmap_sem for reading, the page's own, and the page table's.
 * Unlike Linux: fault-around is off unless it is set; Linux's default is 64 KiB.
 */
#include "file/file.h"
#include "frames/page_lock.h"
#include "mm/fault.h"
#include "mm/mman.h"
#include "mmu/pgtable.h"
#include "rmap/nonlinear.h"
#include "swap/swap.h"
#include "trace/trace.h"

static pgoff_t fault_index(const struct vm_fault *vmf)
{
    return pte_to_pgoff(vmf->vma, vmf->address, vmf->orig_pte);
}

/* Holds the page for the caller. It is NULL if the file was cut short meanwhile. */
static enum status filemap_fault(const struct vm_fault *vmf, struct page **page)
{
    TRACE_CALL();
    struct file *file = vmf->vma->vm_file;
    pgoff_t index = fault_index(vmf);

    if (index >= file->size) {
        TRACE(sigbus, vmf->mm, vmf->address, vmf->vma);
        return SIGBUS;
    }
    return is_shmem(file) ? shmem_getpage(vmf->mm, file, index, page)
                          : filemap_get_page(vmf->mm, file, index, page);
}

/* A truncation may already have been through this page table, and will not be back. */
static bool is_truncated(const struct vm_fault *vmf, const struct page *page)
{
    const struct file *file = vmf->vma->vm_file;

    return page->file != file || fault_index(vmf) >= file->size;
}

static enum status map_private_copy(const struct vm_fault *vmf,
                                    const struct page *cached)
{
    TRACE(cow_file_page, vmf->mm, vmf->address, cached);

    struct page *page = copy_user_page(vmf, cached);

    if (!page)
        return ENOMEM;
    lock_pte(vmf);
    if (recheck_pte(vmf) && !is_truncated(vmf, cached)) {
        map_new_anon_page(vmf, page);
        TRACE(page_mapped, vmf->mm, vmf->address, page);
    } else {
        free_page_and_swap_cache(page);
    }
    pte_unlock(vmf->table);
    return OK;
}

static enum status set_file_pte(const struct vm_fault *vmf, struct page *page,
                                bool around)
{
    if (page_link_pte(page, vmf->mm, vmf->address))
        return ENOMEM;
    get_page(page);
    page_add_file_rmap(page, vmf->mm);
    if (vmf->write)
        set_page_dirty(page);
    set_pte(vmf->ptep,
            vmf->write ? mk_written_pte(page, vmf->vma) : mk_pte(page, vmf->vma));
    if (around)
        TRACE(neighbour_mapped, vmf->mm, vmf->address, page);
    else
        TRACE(file_page_mapped, vmf->mm, vmf->address, page,
              pte_write(ptep_get(vmf->ptep)));
    mlock_vma_page(page, vmf->vma);
    return OK;
}

static enum status map_cached_page(const struct vm_fault *vmf, struct page *page)
{
    enum status status = OK;

    if (page_prepare_link(page))
        return ENOMEM;
    lock_page(page);
    lock_pte(vmf);
    pte_chain_lock(page);
    if (recheck_pte(vmf) && !is_truncated(vmf, page))
        status = set_file_pte(vmf, page, /*around=*/false);
    pte_chain_unlock(page);
    pte_unlock(vmf->table);
    unlock_page(page);
    return status;
}

/* It waits for nothing. A page that would start readahead is left to its own fault. */
static void map_if_ready(struct vm_fault vmf, vaddr_t address)
{
    bool around = address != vmf.address;

    vmf.address = address;
    vmf.ptep = pte_offset(vmf.table, address);
    vmf.orig_pte = ptep_get(vmf.ptep);

    struct page *page = find_get_page(vmf.vma->vm_file, fault_index(&vmf));

    if (!pte_none(vmf.orig_pte) || !page || page->readahead ||
        page_link_would_sleep(page) || !trylock_page(page))
        return;
    hold_page(page);
    pte_chain_lock(page);
    if (!is_truncated(&vmf, page))
        set_file_pte(&vmf, page, around);
    pte_chain_unlock(page);
    unlock_page(page);
    release_page(page);
}

/* Returns true if the faulting page was among those mapped. */
static noinline bool do_fault_around(const struct vm_fault *vmf)
{
    TRACE_CALL();
    uint64_t window = machine->settings.fault_around,
             span = level_span(last_level() - 1);
    vaddr_t start = MAX(vmf->address & ~(window - 1), vmf->vma->vm_start);
    vaddr_t end = MIN(start + window, MIN(vmf->vma->vm_end, (start | (span - 1)) + 1));

    pte_lock(vmf->table);
    for_each_address(address, start, end)
        map_if_ready(*vmf, address);

    bool done = !pte_none(ptep_get(vmf->ptep));

    pte_unlock(vmf->table);
    return done;
}

enum status do_fault(struct vm_fault *vmf)
{
    TRACE_CALL();
    bool copies = vmf->write && !(vmf->vma->vm_flags & VM_SHARED);
    struct page *page = NULL;

    if (!vmf->write && machine->settings.fault_around > PAGE_SIZE &&
        !(vmf->vma->vm_flags & VM_NONLINEAR) && do_fault_around(vmf))
        return OK;
    if (copies && RMAP_CALL(anon_vma_prepare, OK, vmf->vma))
        return ENOMEM;

    enum status status = filemap_fault(vmf, &page);

    if (status || !page)
        return status;
    status = copies ? map_private_copy(vmf, page) : map_cached_page(vmf, page);
    release_page(page);
    return status;
}
