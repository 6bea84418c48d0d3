/*
 * A fault on an entry that names a swap slot. A read leaves the page in the swap cache,
 * clean and read-only, so that evicting it again would cost no disk write.
 *
 * Locks: mmap_sem for reading, the page's own, and the page table's.
 */
#include "frames/page_lock.h"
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

/* The PTE can look the same though its page has been in and out again, in a new frame.
 */
static bool still_caches_slot(const struct vm_fault *vmf, const struct page *page)
{
    return page->swap_slot == swp_slot(vmf->orig_pte);
}

/* The reverse map could not find the cached page at this address, so map a copy. */
static enum status swap_in_copy(const struct vm_fault *vmf, const struct page *cached)
{
    TRACE_CALL();
    TRACE(forced_copy, vmf->mm, vmf->address, cached);

    struct page *page = copy_user_page(vmf, cached);

    if (!page)
        return ENOMEM;
    lock_pte(vmf);
    if (recheck_pte(vmf) && still_caches_slot(vmf, cached)) {
        map_new_anon_page(vmf, page);
        TRACE(cow_remapped, vmf->mm, vmf->address, page, cached);
        vmf->mm->swap_ents--;
        free_swap_and_cache(cached->swap_slot);
    } else {
        free_page_and_swap_cache(page);
    }
    pte_unlock(vmf->table);
    return OK;
}

static bool can_map(const struct vm_fault *vmf, const struct page *page)
{
    return RMAP_HOOK(can_share_at, true, page, vmf->address);
}

static enum status set_swapped_in_pte(const struct vm_fault *vmf, struct page *page)
{
    if (page_link_pte(page, vmf->mm, vmf->address))
        return ENOMEM;
    get_page(page);
    vmf->mm->swap_ents--;
    swap_free(page->swap_slot);
    if (should_try_to_free_swap(vmf, page))
        try_to_free_swap(page);

    bool exclusive = pte_swp_exclusive(vmf->orig_pte) || page->refcount == 1;
    bool writable = vmf->write && exclusive;

    page_add_anon_rmap(page, vmf->vma, vmf->address, exclusive);
    set_pte(vmf->ptep,
            writable ? mk_written_pte(page, vmf->vma) : mk_pte(page, vmf->vma));
    TRACE(swap_page_mapped, vmf->mm, vmf->address, page, writable);
    mlock_vma_page(page, vmf->vma);
    return OK;
}

/* Takes over the caller's hold on the page. */
static enum status map_swapped_page(struct vm_fault *vmf, struct page *page)
{
    lock_page(page);
    lock_pte(vmf);
    pte_chain_lock(page);

    bool wanted =
        recheck_pte(vmf) && still_caches_slot(vmf, page) && can_map(vmf, page);
    enum status status = wanted ? set_swapped_in_pte(vmf, page) : OK;

    pte_chain_unlock(page);
    unlock_page(page);
    release_page(page);
    vmf->orig_pte = ptep_get(vmf->ptep);
    if (wanted && status == OK && vmf->write && !pte_write(vmf->orig_pte))
        return do_wp_page(vmf);
    pte_unlock(vmf->table);
    return status;
}

enum status do_swap_page(struct vm_fault *vmf)
{
    TRACE_CALL();
    struct page *page;
    enum status status = read_swap_cache(swp_slot(vmf->orig_pte), vmf, &page);

    if (status || !page)
        return status;
    status = page_prepare_link(page);
    if (status == OK && can_map(vmf, page))
        return map_swapped_page(vmf, page);
    if (status == OK)
        status = swap_in_copy(vmf, page);
    release_page(page);
    return status;
}
