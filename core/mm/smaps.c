/*
 * The figures of /proc/PID/smaps. The kernel keeps a count only of RSS. For the rest it
 * must look at every page, since another process's fork or exit changes them.
 *
 * Unlike Linux: it takes no lock and no time, and shared memory in swap is not counted.
 */
#include "mm/smaps.h"

#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "rmap/nonlinear.h"

/* Shares are summed in 4096ths of a byte, so that rounding does not add up. */
#define PSS_SHIFT 12

static void smaps_account(struct mem_size_stats *stats, pte_t pte)
{
    const struct page *page = vm_normal_page(pte);

    stats->swap += is_swap_pte(pte) ? PAGE_SIZE : 0;
    if (!page)
        return;
    stats->rss += PAGE_SIZE;
    stats->pss += (PAGE_SIZE << PSS_SHIFT) / MAX(page_mapcount(page), 1);
    stats->uss += page_mapcount(page) <= 1 ? PAGE_SIZE : 0;
    stats->anonymous += page->use == FRAME_ANON ? PAGE_SIZE : 0;
    stats->lazy_free +=
        page->lazyfree && !page->dirty && !pte_dirty(pte) ? PAGE_SIZE : 0;
}

struct mem_size_stats smap_gather_stats(const struct mm_struct *mm, vaddr_t start,
                                        vaddr_t end)
{
    struct mem_size_stats stats = {0};

    for_each_vma_in(vma, mm, start, end) {
        for_each_pte_range(range, mm, MAX(start, vma->vm_start),
                           MIN(end, vma->vm_end)) {
            /* Linux takes such an entry for a NUMA hint, and passes over it. */
            if (range.table->deposited && !(vma->vm_flags & VM_ACCESS_FLAGS))
                continue;
            if (range.table->deposited && page_in_range(&range, range.start))
                stats.huge += range.end - range.start;
            for_each_address(address, range.start, range.end) {
                pte_t pte = ptep_get(pte_offset(range.table, address));

                if (!pte_file(vma, pte))
                    smaps_account(&stats, pte);
            }
        }
    }
    stats.pss >>= PSS_SHIFT;
    return stats;
}
