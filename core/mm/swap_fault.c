/*
 * A fault on an entry that names a swap slot. A read leaves the page in the swap cache,
 * clean and read-only, so that evicting it again would cost no disk write.
 */
#include "mm/fault.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

enum status do_swap_page(struct vm_fault *vmf)
{
    TRACE_CALL();
    pte_t entry = ptep_get(vmf->ptep);
    struct page *page = read_swap_cache(swp_slot(entry), &vmf->major);

    if (!page)
        return ENOMEM;
    get_page(page);
    swap_free(swp_slot(entry));
    /* The copy on disk is about to be out of date, so let it go if nobody else needs
     * it. */
    if (vmf->write && page->mapcount == 0)
        try_to_free_swap(page);

    bool exclusive = pte_swp_exclusive(entry) || page->refcount == 1;
    bool writable = vmf->write && exclusive;

    page_add_anon_rmap(page, vmf->vma, vmf->address, exclusive);
    set_pte(vmf->ptep,
            writable ? mk_written_pte(page, vmf->vma) : mk_pte(page, vmf->vma));
    TRACE(swap_page_mapped, vmf->mm, vmf->address, page, writable);
    return vmf->write && !writable ? do_wp_page(vmf) : OK;
}
