/*
 * A fault on an entry that names a swap slot. A read leaves the page in the swap cache,
 * clean and read-only, so that evicting it again would cost no disk write.
 *
 * Locks in Linux: mmap_sem for reading, the page's own, and the page-table lock.
 */
#include "mm/fault.h"
#include "mm/mman.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

/* The slot is about to be stale, or will never be read, or is needed for others. */
static bool should_try_to_free_swap(const struct vm_fault *vmf, const struct page *page)
{
    return (vmf->write && !page_mapped(page)) || (vmf->vma->vm_flags & VM_LOCKED) ||
           vm_swap_full();
}

/* The reverse map could not find the cached page at this address, so map a copy. */
static enum status swap_in_copy(const struct vm_fault *vmf, const struct page *cached)
{
    TRACE_CALL();
    TRACE(forced_copy, vmf->mm, vmf->address, cached);
    struct page *page = copy_user_page(vmf, cached);

    if (!page)
        return ENOMEM;
    map_new_anon_page(vmf, page);
    TRACE(cow_remapped, vmf->mm, vmf->address, page, cached);
    free_swap_and_cache(cached->swap_slot);
    return OK;
}

enum status do_swap_page(struct vm_fault *vmf)
{
    TRACE_CALL();
    pte_t entry = ptep_get(vmf->ptep);
    struct page *page;
    enum status status = read_swap_cache(swp_slot(entry), &page);

    if (status)
        return status;
    if (!RMAP_HOOK(can_share_at, true, page, vmf->address))
        return swap_in_copy(vmf, page);
    if (page_link_pte(page, vmf->mm, vmf->address))
        return ENOMEM;
    get_page(page);
    swap_free(swp_slot(entry));
    if (should_try_to_free_swap(vmf, page))
        try_to_free_swap(page);

    bool exclusive = pte_swp_exclusive(entry) || page->refcount == 1;
    bool writable = vmf->write && exclusive;

    page_add_anon_rmap(page, vmf->vma, vmf->address, exclusive);
    set_pte(vmf->ptep,
            writable ? mk_written_pte(page, vmf->vma) : mk_pte(page, vmf->vma));
    TRACE(swap_page_mapped, vmf->mm, vmf->address, page, writable);
    mlock_vma_page(page, vmf->vma);
    return vmf->write && !writable ? do_wp_page(vmf) : OK;
}
