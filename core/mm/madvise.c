/*
 * A process can tell the kernel that it has no more use for some pages' contents, and
 * keep their addresses.
 *
 *     MADV_DONTNEED   they go at once, so the next touch faults and gets zeros
 *     MADV_FREE       they stay, until reclaim wants their frames. A write takes a page
 *                     back, with no fault. So RSS does not fall at the call.
 *
 * For the second, the kernel only clears the dirty bits, and moves the pages to the
 * list where clean pages of files wait. Like those, they can go without a write.
 *
 * A huge page is given up whole if the range covers its PMD entry, or else split first.
 *
 * Other advice only sets a flag of the VMA, for or against huge pages.
 *
 * Locks: mmap_sem, and each page table's in turn.
 */
#include "huge/huge.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "swap/swap.h"
#include "time/costs.h"
#include "trace/trace.h"

/* A dirty flag or a swap slot may be all that stands for another mapper's contents. */
static bool forget_contents(struct page *page)
{
    if (!page->swap_slot && !page->dirty)
        return true;
    if (page->locked || page->holds > 0 || page_mapcount(page) > 1)
        return false;
    try_to_free_swap(page);
    if (page->swap_slot)
        return false;
    page->dirty = false;
    return true;
}

static void mark_page_lazyfree(struct page *page)
{
    if (page->lazyfree || page->holds > 0 || page->list >= NR_EVICTABLE_LISTS)
        return;
    page->lazyfree = true;
    page->referenced = false;
    move_page_to_lru(page, LRU_INACTIVE_FILE);
    mod_page_state(page, pglazyfree, +1);
}

static void madvise_free_pte(struct mm_struct *mm, ptep_t ptep, vaddr_t address)
{
    pte_t pte = ptep_get(ptep);
    struct page *page = vm_normal_page(pte);

    if (is_swap_pte(pte)) {
        set_pte(ptep, (pte_t){0});
        mm->swap_ents--;
        TRACE(swap_pte_zap, mm, address, swp_slot(pte));
        free_swap_and_cache(swp_slot(pte));
    } else if (page && forget_contents(page)) {
        set_pte(ptep, pte_mkold(pte_mkclean(pte)));
        charge(COST_PTE);
        mark_page_lazyfree(page);
        TRACE(page_lazyfree, mm, address, page);
    }
}

static void mark_huge_page_lazyfree(struct page *head)
{
    for_each_subpage(page, head) {
        page->dirty = false;
        mark_page_lazyfree(page);
    }
}

/* It gives up the table's lock meanwhile, since the split takes every mapper's. */
static void split_for_advice(struct page *table, struct page *page)
{
    hold_page(page);
    pte_unlock(table);
    split_huge_page(page, SPLIT_PART);
    release_page(page);
    pte_lock(table);
}

/* Returns false if there are PTEs to deal with. A shared page is left as it is. */
static noinline bool madvise_free_huge_pmd(const struct pte_range *range)
{
    TRACE_CALL();
    ptep_t pmd = huge_pmd_of(range->table);
    struct page *head = pmd_page(ptep_get(pmd));

    if (!head->compound || !has_one_mapper(head))
        return true;
    if (range->end - range->start < HPAGE_SIZE) {
        split_for_advice(range->table, head);
        return false;
    }
    set_pte(pmd, pte_mkold(pte_mkclean(ptep_get(pmd))));
    charge(COST_PTE);
    mark_huge_page_lazyfree(head);
    TRACE(page_lazyfree, range->table->mm, range->start, head);
    return true;
}

static void madvise_free_pte_range(struct mm_struct *mm, const struct pte_range *range)
{
    if (range->table->deposited && madvise_free_huge_pmd(range))
        return;
    for_each_address(address, range->start, range->end) {
        ptep_t ptep = pte_offset(range->table, address);
        struct page *page = vm_normal_page(ptep_get(ptep));

        if (page && page->compound) {
            /* The first part stands for all in the guess at whether it is shared. */
            if (page_mapcount(compound_head(page)) != 1)
                return;
            split_for_advice(range->table, page);
        }
        madvise_free_pte(mm, ptep, address);
    }
}

static void madvise_free_single_vma(const struct vm_area_struct *vma, vaddr_t start,
                                    vaddr_t end)
{
    TRACE_CALL();
    for_each_pte_range(range, vma->vm_mm, MAX(start, vma->vm_start),
                       MIN(end, vma->vm_end)) {
        pte_lock(range.table);
        madvise_free_pte_range(vma->vm_mm, &range);
        /* A write that hits the TLB would not set the dirty bit again. */
        flush_tlb_range(vma->vm_mm, range.start, range.end);
        pte_unlock(range.table);
    }
}

static enum status hugepage_madvise(struct vm_area_struct *vma, vaddr_t start,
                                    vaddr_t end, enum advice advice)
{
    TRACE_CALL();
    struct vm_area_struct range = vma_part(vma, start, end);

    range.vm_flags &= ~(VM_HUGEPAGE | VM_NOHUGEPAGE);
    range.vm_flags |= advice == MADV_HUGEPAGE ? VM_HUGEPAGE : VM_NOHUGEPAGE;
    if (range.vm_flags == vma->vm_flags || vma_merge(&range, vma))
        return OK;
    if (vma_cut_out(vma, start, end))
        return EAGAIN;
    vma->vm_flags = range.vm_flags;
    return OK;
}

static enum status madvise_vma_behavior(struct vm_area_struct *vma, vaddr_t start,
                                        vaddr_t end, enum advice advice)
{
    if (advice >= MADV_HUGEPAGE)
        return hugepage_madvise(vma, start, end, advice);
    if (vma->vm_flags & VM_LOCKED)
        return refuse(EINVAL, WHY_LOCKED);
    if (advice == MADV_FREE && vma->vm_file)
        return refuse(EINVAL, WHY_NOT_ANONYMOUS);
    if (advice == MADV_FREE)
        madvise_free_single_vma(vma, start, end);
    else
        zap_page_range(vma, start, end);
    return OK;
}

bool madvise_need_mmap_write(enum advice advice)
{
    /* To drop a huge page frees its deposited table, which a fault may be waiting for.
     */
    return advice >= MADV_HUGEPAGE || machine->settings.thp;
}

enum status do_madvise(struct mm_struct *mm, vaddr_t start, uint64_t length,
                       enum advice advice)
{
    TRACE_CALL();
    vaddr_t end = start + length;
    uint64_t mapped = 0;

    TRACE(madvise, mm, start, advice);
    for (vaddr_t at = start; at < end;) {
        struct vm_area_struct *vma = find_vma_intersection(mm, at, end);

        if (!vma)
            break;

        vaddr_t from = MAX(at, vma->vm_start);

        at = MIN(end, vma->vm_end);
        mapped += at - from;

        enum status status = madvise_vma_behavior(vma, from, at, advice);

        if (status)
            return status;
    }
    /* A gap is reported, but only after everything around it has been dealt with. */
    return mapped == length ? OK : refuse(ENOMEM, WHY_SKIPPED_GAP);
}
