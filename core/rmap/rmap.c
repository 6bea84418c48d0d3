/*
 * Page tables lead from an address to a frame. To take a frame away, the kernel needs
 * the other direction. Linux has had five answers, each a file here:
 *
 *     none.c            2.4     keep nothing, and sweep through every page table
 *     pte_chain.c       2.5     each frame lists its entries
 *     anonmm.c          2004    each frame names a family and an address
 *     anon_vma.c        2.6.7   each frame names a list of VMAs, and an index
 *     anon_vma_chain.c  2.6.34  the same, with a list for each generation
 *
 * The last three find a file's pages through the file (i_mmap.c). This file does what
 * all five share, which is mostly to count a frame's mappers.
 *
 * Locks: the page table's, to change a mapcount.
 */
#include "rmap/rmap.h"

#include "file/file.h"
#include "mm/mman.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"

static void count_mapped_page(const struct page *page, int change)
{
    if (page->use == FRAME_ANON)
        mod_page_state(page, nr_anon_pages, change);
    else
        mod_page_state(page, nr_mapped, change);
}

static void count_mapper(struct page *page, struct mm_struct *mm)
{
    mm->rss++;
    if (!page_mapped(page))
        count_mapped_page(page, +1);
    page->mapcount = page_mapcount(page) + 1;
}

enum status page_prepare_link(const struct page *page)
{
    return page_link_would_sleep(page) && !direct_reclaim(root_mem_cgroup) ? ENOMEM
                                                                           : OK;
}

enum status page_link_pte(struct page *page, const struct mm_struct *mm,
                          vaddr_t address)
{
    return RMAP_HOOK(link_pte, OK, page, mm, address);
}

void page_add_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                        vaddr_t address, bool exclusive)
{
    count_mapper(page, vma->vm_mm);
    page->exclusive = exclusive;
    RMAP_HOOK(set_anon_rmap, (void)0, page, vma, address, /*is_new=*/false);
}

void page_add_new_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                            vaddr_t address)
{
    enum status status = page_link_pte(page, vma->vm_mm, address);

    BUG_ON(status != OK); /* a first mapper needs no memory in any design */
    count_mapper(page, vma->vm_mm);
    page->exclusive = true;
    RMAP_HOOK(set_anon_rmap, (void)0, page, vma, address, /*is_new=*/true);
    lru_cache_add(page,
                  vma->vm_flags & VM_LOCKED ? LRU_UNEVICTABLE : first_lru(page, NULL));
}

void page_add_file_rmap(struct page *page, struct mm_struct *mm)
{
    count_mapper(page, mm);
}

void page_dup_rmap(struct page *page, struct mm_struct *mm)
{
    count_mapper(page, mm);
    page->exclusive = false;
}

void page_remove_rmap(struct page *page, const struct vm_area_struct *vma,
                      vaddr_t address, pte_t pte)
{
    vma->vm_mm->rss--;
    /* The entry may have been the only record that a copy on the disk is stale. */
    if (pte_dirty(pte) && (page->use != FRAME_ANON || page->swap_slot))
        set_page_dirty(page);
    /* If one mapper is left, it is not told. It finds out when it next writes. */
    if (--page->mapcount == 0) {
        count_mapped_page(page, -1);
        set_page_owner(page, vma->vm_mm->owner_uid);
    }
    RMAP_HOOK(unlink_pte, (void)0, page, vma->vm_mm, address);
    /* Asking the VMA would miss a munlock that has changed it, but not yet its pages.
     */
    if (page->list == LRU_UNEVICTABLE)
        munlock_vma_page(page);
}

void page_move_anon_rmap(struct page *page, const struct vm_area_struct *vma)
{
    page->exclusive = true;
    if (machine->era->reuse_moves_page)
        RMAP_HOOK(reuse_anon_rmap, (void)0, page, vma);
}

void page_forget_anon_rmap(struct page *page)
{
    if (page->mapping)
        RMAP_HOOK(forget_anon_rmap, (void)0, page);
}

bool vma_needs_copy(const struct vm_area_struct *vma)
{
    if (machine->era->fork_copies_all || (vma->vm_flags & VM_NONLINEAR))
        return true;
    /* Only an anon_vma can tell whether a private VMA was ever written. */
    return has_anon_vmas() ? vma->anon_vma != NULL : !(vma->vm_flags & VM_SHARED);
}

bool is_mergeable_anon_vma(const struct anon_vma *anon_vma,
                           const struct vm_area_struct *neighbour)
{
    if (anon_vma == neighbour->anon_vma)
        return true;
    /* Growing an inherited VMA would lengthen the walks of all its ancestors' pages. */
    if (machine->era->strict_merging)
        return !anon_vma && list_is_singular(&neighbour->anon_vma_chain);
    return !anon_vma || !neighbour->anon_vma;
}
