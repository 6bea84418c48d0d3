/*
 * Page tables lead from an address to a frame. To take a frame away, the kernel needs
 * the other direction. A list of entries for each frame would cost too much memory, so
 * a frame keeps just three things:
 *
 *     mapcount    how many entries point at it
 *     anon_vma    a list of the VMAs that might hold one of them
 *     index       from which each of those VMAs can work out the address
 *
 * Locks in Linux: the page-table lock to change a mapcount; the anon_vma's for a walk.
 */
#include "rmap/rmap.h"

#include "mmu/pgtable.h"
#include "trace/trace.h"

void page_add_new_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                            vaddr_t address)
{
    page->mapcount = 1;
    page->exclusive = true;
    page->anon_vma = vma->anon_vma;
    page->index = linear_page_index(vma, address);
    machine->counters.nr_anon_pages++;
    TRACE(page_add_rmap, vma->vm_mm, address, page, page->anon_vma);
}

void page_dup_anon_rmap(struct page *page)
{
    page->mapcount++;
    page->exclusive = false;
}

void page_remove_rmap(struct page *page)
{
    /* Even if one mapper is left, it learns so only when it next writes. */
    if (--page->mapcount == 0)
        machine->counters.nr_anon_pages--;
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

static bool check_mapper(struct rmap_walk_control *walk, struct vm_area_struct *vma,
                         vaddr_t address)
{
    /* Being listed proves nothing: this process may have copied the page since. */
    bool hit = vm_normal_page(pte_lookup(vma->vm_mm, address)) == walk->page;

    walk->visits++;
    walk->hits += hit;
    machine->counters.rmap_visits++;
    TRACE(rmap_visit, vma->vm_mm, address, vma, walk->page, hit, walk->hits);
    return !machine->settings.rmap_early_exit ||
           (int32_t)walk->hits < walk->page->mapcount;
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
    TRACE(rmap_start, page, page->anon_vma);
    machine->rmap->rmap_walk(&walk);
    TRACE(rmap_done, page, page->anon_vma, walk.visits, walk.hits);
}
