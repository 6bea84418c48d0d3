/*
 * A fault gets a huge page if the 2 MiB around it lie in one anonymous VMA, and no page
 * table is there yet. One fault then does the work of 512, but clears all 2 MiB,
 * whether or not the process ever uses the rest.
 *
 *     a read                   maps the huge zero page
 *     a write                  maps a new huge page
 *     no free block            falls back to a small page, and the process never knows
 *     a write to a shared one  splits the entry, and copies just one small page
 *
 * Locks: mmap_sem for reading; page_table_lock to set an empty PMD entry.
 * Unlike Linux: it never reclaims or compacts to get a block, as with defrag=never.
 */
#include "huge/huge.h"
#include "mm/fault.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

static bool hugepage_vma_check(const struct vm_area_struct *vma, vaddr_t start)
{
    bool wanted = machine->settings.thp == THP_ALWAYS || (vma->vm_flags & VM_HUGEPAGE);

    return wanted && !(vma->vm_flags & VM_NOHUGEPAGE) && !vma->vm_file &&
           start >= vma->vm_start && start + HPAGE_SIZE <= vma->vm_end;
}

static void add_new_parts(struct page *head, const struct vm_area_struct *vma,
                          vaddr_t start)
{
    for (uint32_t i = 0; i < HPAGE_NR; i++)
        page_add_new_anon_rmap(head + i, vma, start + i * PAGE_SIZE);
}

/* The PMD entry is empty, and locked. Returns false if there is no block. */
static bool map_huge_page(const struct vm_fault *vmf, struct page *table)
{
    struct page *head =
        vmf->write ? alloc_huge_page(vmf->mm->memcg) : get_huge_zero_page();

    if (!head) {
        machine->counters.thp_fault_fallback++;
        TRACE(huge_fallback, vmf->mm, vmf->address, machine->counters.nr_free_pages);
        return false;
    }

    pte_t pmd = mk_huge_pmd(head, vmf->vma);

    if (vmf->write) {
        AS_ONE_STEP(add_new_parts(head, vmf->vma, vmf->address & HPAGE_MASK));
        pmd = pte_mkwrite(pte_mkdirty(pmd));
        machine->counters.thp_fault_alloc++;
    }
    set_huge_pmd(table, pmd);
    TRACE(huge_mapped, vmf->mm, vmf->address, page_to_pfn(head), .zero = !vmf->write);
    return true;
}

static bool do_huge_pmd_anonymous_page(const struct vm_fault *vmf, enum status *status)
{
    TRACE_CALL();
    struct mm_struct *mm = vmf->mm;
    ptep_t pmd = pmd_alloc(mm, vmf->address);
    struct page *table = pmd && RMAP_CALL(anon_vma_prepare, OK, vmf->vma) == OK
                             ? pte_alloc_one(mm, vmf->address)
                             : NULL;

    *status = table ? OK : ENOMEM;
    if (!table)
        return true;
    lock_briefly(mm->page_table_lock);

    /* If another thread was quicker, the access is just tried again. */
    bool too_late = !pte_none(ptep_get(pmd));
    bool mapped = !too_late && map_huge_page(vmf, table);

    lock_release(mm->page_table_lock);
    if (!mapped)
        pte_free(mm, table);
    return mapped || too_late;
}

static bool is_sole_owner(struct page *head)
{
    if (!head->compound)
        return false; /* the huge zero page */
    for_each_subpage(page, head)
        if (!page->exclusive && (page->refcount > 1 || page->holds > 0))
            return false;
    return true;
}

static void take_over(struct page *head, const struct vm_area_struct *vma)
{
    machine->counters.cow_reuses += !head->exclusive;
    for_each_subpage(page, head)
        if (!page->exclusive)
            page_move_anon_rmap(page, vma);
}

/* The entry is there, but is read-only, old or clean. Returns false if it is split. */
static bool do_huge_pmd_fault(const struct vm_fault *vmf)
{
    TRACE_CALL();
    lock_pte(vmf);

    ptep_t ptep = huge_pmd_of(vmf->table);
    pte_t pmd = ptep_get(ptep);
    bool unprotects = vmf->table->deposited && vmf->write && !pte_write(pmd);

    if (unprotects && !is_sole_owner(pmd_page(pmd)))
        split_huge_pmd_locked(vmf->table, SPLIT_WRITE);

    bool huge = vmf->table->deposited;

    if (huge) {
        if (unprotects)
            AS_ONE_STEP(take_over(pmd_page(pmd), vmf->vma));
        set_pte(ptep, pte_mkyoung(vmf->write ? pte_mkwrite(pte_mkdirty(pmd)) : pmd));
        TRACE(huge_reused, vmf->mm, vmf->address, unprotects);
    }
    pte_unlock(vmf->table);
    return huge;
}

enum status handle_huge_fault(struct vm_fault *vmf)
{
    TRACE_CALL();
    enum status status;

    if (!pte_table(vmf->mm, vmf->address) &&
        hugepage_vma_check(vmf->vma, vmf->address & HPAGE_MASK) &&
        do_huge_pmd_anonymous_page(vmf, &status))
        return status;
    vmf->table = pte_alloc(vmf->mm, vmf->address);
    if (!vmf->table)
        return ENOMEM;
    if (vmf->table->deposited && do_huge_pmd_fault(vmf))
        vmf->table = NULL;
    return OK;
}
