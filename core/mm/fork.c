/*
 * The child must start with the same memory as its parent, but copying it would be
 * slow, and mostly wasted. So fork copies only the VMAs and the page-table entries,
 * and makes both sides read-only. Whoever writes a page first pays for it (cow.c).
 *
 * Locks: both processes' mmap_sem for writing, and both page tables'.
 * Unlike Linux: a VMA joins the child's tree before its anon_vmas, not after.
 */
#include "cgroup/memcontrol.h"
#include "huge/huge.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "mm/overcommit.h"
#include "mm/pte_batch.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "reclaim/reclaim.h"
#include "rmap/nonlinear.h"
#include "time/costs.h"
#include "trace/trace.h"

struct vma_pair {
    struct vm_area_struct *child, *parent;
};

/* In a shared mapping both sides go on writing, but the child has dirtied nothing. */
static pte_t clean_copy(pte_t pte, const struct vm_area_struct *vma)
{
    pte_t clean = mk_pte(pte_page(pte), vma);

    return pte_write(pte) ? pte_mkwrite(clean) : clean;
}

static noinline enum status copy_present_pte(const struct vma_pair *vmas, ptep_t to,
                                             ptep_t from, vaddr_t address)
{
    TRACE_CALL();
    pte_t pte = ptep_get(from);
    struct page *page = vm_normal_page(pte);

    if (vmas->parent->vm_flags & VM_SHARED) {
        pte = clean_copy(pte, vmas->child);
    } else if (pte_write(pte)) {
        /* The parent too: its writes must not show through to the child. */
        pte = pte_wrprotect(pte);
        set_pte(from, pte);
        TRACE(pte_wrprotect, vmas->parent->vm_mm, address, page);
    }
    if (page) {
        if (page_link_pte(page, vmas->child->vm_mm, address))
            return ENOMEM;
        get_page(page);
        page_dup_rmap(page, vmas->child->vm_mm);
    }
    /* The child has not used the page yet, so its entry starts out old. */
    set_pte(to, pte_mkold(pte));
    charge(COST_PTE);
    TRACE(pte_copy, vmas->child->vm_mm, address, pte_page(pte), vmas->parent->vm_mm);
    return OK;
}

static noinline void copy_swap_pte(const struct vma_pair *vmas, ptep_t to, ptep_t from,
                                   vaddr_t address)
{
    TRACE_CALL();
    uint32_t slot = swp_slot(ptep_get(from));

    swap_duplicate(slot);
    vmas->child->vm_mm->swap_ents++;
    /* Neither side has the page to itself any more. */
    set_pte(from, swp_entry_to_pte(slot, /*exclusive=*/false));
    set_pte(to, ptep_get(from));
    charge(COST_PTE);
    TRACE(swap_pte_copy, vmas->child->vm_mm, address, slot);
}

/* Leaves range->start at the first PTE that needs memory which is not to be had now. */
static noinline enum status copy_ptes(const struct vma_pair *vmas,
                                      const struct page *table, struct pte_range *range)
{
    enum status status = OK;

    for (; range->start < range->end && !status; range->start += PAGE_SIZE) {
        ptep_t from = pte_offset(range->table, range->start);
        ptep_t to = pte_offset(table, range->start);
        pte_t pte = ptep_get(from);
        struct page *page = vm_normal_page(pte);

        if (page && page_link_would_sleep(page))
            break;
        pte_chain_lock(page);
        if (pte_present(pte))
            status = copy_present_pte(vmas, to, from, range->start);
        else if (pte_file(vmas->parent, pte))
            set_pte(to, pte);
        else if (is_swap_pte(pte))
            copy_swap_pte(vmas, to, from, range->start);
        pte_chain_unlock(page);
        /* The model's own shortcut, which a traced run never takes. */
        if (page && may_batch_ptes())
            copy_pte_batch(range, table, pte);
    }
    return status;
}

static enum status copy_pte_range(const struct vma_pair *vmas, struct pte_range range)
{
    if (range.table->deposited && copy_huge_pmd(vmas->child->vm_mm, range.table))
        return OK;

    const struct page *table = pte_alloc(vmas->child->vm_mm, range.start);

    if (!table)
        return ENOMEM;
    /* Reclaim needs these locks too, so they are dropped for it. */
    do {
        pte_lock(range.table);
        pte_lock(table);

        enum status status = copy_ptes(vmas, table, &range);

        pte_unlock(table);
        pte_unlock(range.table);
        if (status || range.start == range.end)
            return status;
    } while (direct_reclaim(root_mem_cgroup));
    return ENOMEM;
}

static enum status copy_page_range(const struct vma_pair *vmas)
{
    TRACE_CALL();
    const struct vm_area_struct *parent = vmas->parent;

    /* No page here is the process's own, so the child's own faults can fill it in. */
    if (!vma_needs_copy(parent)) {
        TRACE(fork_skip, vmas->child->vm_mm, vmas->child);
        return OK;
    }
    for_each_pte_range(range, parent->vm_mm, parent->vm_start, parent->vm_end)
        if (copy_pte_range(vmas, range))
            return ENOMEM;
    return OK;
}

static enum status dup_vma(struct mm_struct *mm, struct vm_area_struct *parent)
{
    TRACE_CALL();
    /* The child may write every page, so each is promised again. */
    if ((parent->vm_flags & VM_ACCOUNT) &&
        vm_enough_memory(parent->vm_mm, vma_pages(parent)))
        return ENOMEM;

    struct vma_pair vmas = {.child = vm_area_dup(parent, mm), .parent = parent};

    if (!vmas.child)
        return ENOMEM;
    vmas.child->vm_flags &= ~VM_LOCKED; /* the child has not asked for that */
    insert_vma(vmas.child);
    TRACE(vma_dup, mm, vmas.child, parent->vm_mm);
    if (RMAP_CALL(anon_vma_fork, OK, vmas.child, parent))
        return ENOMEM;
    return copy_page_range(&vmas);
}

enum status dup_mmap(struct mm_struct *mm, struct mm_struct *old_mm)
{
    TRACE_CALL();
    enum status status = OK;

    mmap_write_lock(mm);
    mm->start_brk = old_mm->start_brk;
    mm->brk_size = old_mm->brk_size;
    for (struct vm_area_struct *vma = old_mm->mmap; vma && !status; vma = vma->vm_next)
        status = dup_vma(mm, vma);
    /* The TLB still says that the parent may write. */
    flush_tlb_mm(old_mm);
    mmap_unlock(mm);
    return status;
}
