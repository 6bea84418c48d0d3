/*
 * Page tables lead from an address to a frame. To take a frame away, the kernel needs
 * the other direction. A list of entries for each frame would cost too much memory, so
 * a frame keeps just three things:
 *
 *     mapcount    how many entries point at it
 *     anon_vma    or its file: a list of the VMAs that might hold one of them
 *     index       from which each of those VMAs can work out the address
 *
 * Locks in Linux: the page-table lock to change a mapcount; the anon_vma's for a walk.
 */
#include "rmap/rmap.h"

#include "file/file.h"
#include "mm/mman.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "time/costs.h"
#include "trace/trace.h"

static uint64_t *mapped_counter(const struct page *page)
{
    return page->use == FRAME_ANON ? &machine->counters.nr_anon_pages
                                   : &machine->counters.nr_mapped;
}

static void count_mapper(struct page *page, struct mm_struct *mm)
{
    mm->rss++;
    if (page->mapcount++ == 0)
        ++*mapped_counter(page);
}

void page_add_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                        vaddr_t address, bool exclusive)
{
    count_mapper(page, vma->vm_mm);
    page->exclusive = exclusive;
    if (page->anon_vma)
        return;
    /* Swap does not remember who shared the page, so it may be anyone in the family. */
    page->anon_vma = exclusive ? vma->anon_vma : machine->rmap->family_anon_vma(vma);
    page->index = linear_page_index(vma, address);
    TRACE(page_add_rmap, vma->vm_mm, address, page, page->anon_vma);
}

void page_add_new_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                            vaddr_t address)
{
    page_add_anon_rmap(page, vma, address, true);
    /* A process has just asked for it, and evicting it would cost a write. */
    lru_cache_add(page, vma->vm_flags & VM_LOCKED ? LRU_UNEVICTABLE : LRU_ACTIVE_ANON);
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

void page_remove_rmap(struct page *page, const struct vm_area_struct *vma, pte_t pte)
{
    vma->vm_mm->rss--;
    /* The entry may have been the only record of a write. */
    if (pte_dirty(pte))
        set_page_dirty(page);
    /* Even if one mapper is left, it learns so only when it next writes. */
    if (--page->mapcount == 0)
        --*mapped_counter(page);
    if (vma->vm_flags & VM_LOCKED)
        munlock_vma_page(page);
}

void link_file_vma(struct vm_area_struct *vma)
{
    if (vma->vm_file)
        interval_tree_insert(&vma->vm_file->i_mmap, &vma->shared);
}

void unlink_file_vma(struct vm_area_struct *vma)
{
    if (vma->vm_file)
        interval_tree_remove(&vma->vm_file->i_mmap, &vma->shared);
}

void rmap_walk(struct rmap_walk_control *walk)
{
    TRACE_CALL();
    if (walk->page->use == FRAME_ANON)
        machine->rmap->rmap_walk_anon(walk);
    else
        interval_tree_walk(&walk->page->file->i_mmap, walk);
}

void page_move_anon_rmap(struct page *page, const struct vm_area_struct *vma)
{
    const struct anon_vma *old = page->anon_vma;

    page->exclusive = true;
    /* The old list holds relatives that can never map this page again. */
    page->anon_vma = vma->anon_vma;
    if (old != page->anon_vma)
        TRACE(page_move_rmap, vma->vm_mm, page, page->anon_vma, old);
}

bool is_mergeable_anon_vma(const struct anon_vma *anon_vma,
                           const struct vm_area_struct *neighbour)
{
    /* Growing an inherited VMA would lengthen the walks of all its ancestors' pages. */
    if (!anon_vma && list_is_singular(&neighbour->anon_vma_chain))
        return true;
    return anon_vma == neighbour->anon_vma;
}

ptep_t page_check_address(struct rmap_walk_control *walk, const struct mm_struct *mm,
                          vaddr_t address)
{
    ptep_t ptep = pte_find(mm, address);

    walk->visits++;
    machine->counters.rmap_visits++;
    charge(COST_RMAP_VISIT);
    /* Being listed proves nothing: this process may have copied the page since. */
    if (!ptep || vm_normal_page(ptep_get(ptep)) != walk->page)
        return NULL;
    walk->hits++;
    return ptep;
}

bool rmap_walk_goes_on(const struct rmap_walk_control *walk)
{
    return !machine->settings.rmap_early_exit ||
           (int32_t)walk->hits < walk->page->mapcount;
}

static bool check_mapper(struct rmap_walk_control *walk, struct vm_area_struct *vma,
                         vaddr_t address)
{
    bool hit = page_check_address(walk, vma->vm_mm, address) != NULL;

    TRACE(rmap_visit, vma->vm_mm, address, vma, walk->page, hit, walk->hits);
    return rmap_walk_goes_on(walk);
}

void find_mappers(const struct mm_struct *mm, vaddr_t address)
{
    TRACE_CALL();
    struct page *page = vm_normal_page(pte_lookup(mm, address));
    struct rmap_walk_control walk = {.rmap_one = check_mapper, .page = page};

    if (!page) {
        TRACE(rmap_no_page, mm, address);
        return;
    }
    TRACE(rmap_start, page);
    rmap_walk(&walk);
    TRACE(rmap_done, page, walk.visits, walk.hits);
}
