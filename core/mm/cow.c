/*
 * Copy-on-write. No bit in an entry says "copy on write": it is simply a read-only
 * entry inside a writable VMA. The write faults, and the kernel asks whether anyone
 * else can still see the frame.
 *
 *     somebody can    the writer gets a copy; the others keep the original
 *     nobody can      the writer keeps the frame, and its entry becomes writable
 *
 * Locks: the page table's, to decide and to change the PTE, but not for the copying.
 * Unlike Linux: no merged pages (KSM) or pages pinned by a device.
 */
#include "file/file.h"
#include "huge/huge.h"
#include "mm/fault.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "trace/trace.h"

struct page *copy_user_page(const struct vm_fault *vmf, const struct page *old)
{
    struct page *page = alloc_page(FRAME_ANON, vmf->mm->memcg);

    if (!page)
        return NULL;
    page->value = old->value;
    charge(COST_COPY_PAGE);
    if (old->use == FRAME_ANON) {
        machine->counters.cow_copies++;
        current->cow_copies++;
    }
    TRACE(page_copied, vmf->mm, vmf->address, page, old);
    return page;
}

/* `old` is NULL for the zero page, which needs no copying and counts no mappers. */
static struct page *make_copy(const struct vm_fault *vmf, const struct page *old)
{
    if (RMAP_CALL(anon_vma_prepare, OK, vmf->vma))
        return NULL;
    /* The process may have seen the zeros already, so even MAP_NOZERO must get them. */
    return old ? copy_user_page(vmf, old)
               : alloc_zeroed_user_page(vmf, /*nozero=*/false);
}

static noinline void map_copy(const struct vm_fault *vmf, struct page *page,
                              struct page *old)
{
    map_new_anon_page(vmf, page);
    /* Before the old page can be reused, no CPU may still reach it from here. */
    flush_tlb_page(vmf->mm, vmf->address);
    if (!old) {
        TRACE(page_mapped, vmf->mm, vmf->address, page);
        return;
    }
    /* The other mappers stay read-only. Each finds out at its own next write. */
    page_remove_rmap(old, vmf->vma, vmf->address, vmf->orig_pte);
    TRACE(cow_remapped, vmf->mm, vmf->address, page, old);
    free_page_and_swap_cache(old);
}

/* `old` is NULL for the zero page, which needs no copying and counts no mappers. */
enum status wp_page_copy(const struct vm_fault *vmf, struct page *old)
{
    TRACE_CALL();
    if (old)
        hold_page(old);
    pte_unlock(vmf->table);

    struct page *page = make_copy(vmf, old);

    if (page) {
        pte_lock(vmf->table);
        pte_chain_lock(old);
        if (recheck_pte(vmf))
            map_copy(vmf, page, old);
        else
            free_page_and_swap_cache(page);
        pte_chain_unlock(old);
        pte_unlock(vmf->table);
    }
    if (old)
        release_page(old);
    return page ? OK : ENOMEM;
}

static noinline enum status wp_page_reuse(const struct vm_fault *vmf, struct page *page)
{
    TRACE_CALL();
    if (page->use != FRAME_ANON || page->swap_slot)
        set_page_dirty(page);
    if (page->use == FRAME_ANON && !page->exclusive) {
        page_move_anon_rmap(page, vmf->vma);
        machine->counters.cow_reuses++;
    }
    set_pte(vmf->ptep, pte_mkwrite(pte_mkdirty(pte_mkyoung(ptep_get(vmf->ptep)))));
    TRACE(cow_reused, vmf->mm, vmf->address, page);
    pte_unlock(vmf->table);
    return OK;
}

static bool is_marked_exclusive(const struct page *page)
{
    return machine->era->anon_exclusive && page->exclusive;
}

/* References count, not mappers: whoever holds one may still read the frame. */
static noinline bool is_sole_owner(struct page *page)
{
    if (is_marked_exclusive(page))
        return true;
    /* Reclaim may be half-way through unmapping it, or a thread through copying it. */
    if (page->holds > page->writeback)
        return false;
    /* The parts of a huge page have one count between them. */
    if (page->compound && !is_last_part(page))
        return false;
    /* The swap cache counts as a sharer for as long as some entry names its slot. */
    if (page_mapcount(page) == 1)
        try_to_free_swap(page);
    return page->refcount == 1;
}

enum status do_wp_page(const struct vm_fault *vmf)
{
    TRACE_CALL();
    struct page *page = vm_normal_page(ptep_get(vmf->ptep));

    if (!page) {
        TRACE(cow_zero_page, vmf->mm, vmf->address, pfn_to_page(ZERO_PFN));
        return wp_page_copy(vmf, NULL);
    }
    if (vmf->vma->vm_flags & VM_SHARED) {
        TRACE(shared_write, vmf->mm, vmf->address, page);
        return wp_page_reuse(vmf, page);
    }
    if (page->use == FRAME_FILE) {
        TRACE(cow_file_page, vmf->mm, vmf->address, page);
        return wp_page_copy(vmf, page);
    }
    if (is_sole_owner(page)) {
        TRACE(cow_sole_owner, vmf->mm, vmf->address, page, is_marked_exclusive(page));
        return wp_page_reuse(vmf, page);
    }
    TRACE(cow_shared, vmf->mm, vmf->address, page);
    return wp_page_copy(vmf, page);
}
