/*
 * mprotect changes what a process may do. Permissions belong to whole VMAs, so the
 * range is first merged into a neighbour or cut out; then its entries are brought into
 * line.
 *
 * Locks: mmap_sem for writing, and each page table's in turn.
 */
#include "huge/huge.h"
#include "mm/gup.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "mm/overcommit.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "time/costs.h"
#include "trace/trace.h"

/* Write may come back at once only where a write fault would have nothing to do. */
static bool can_change_pte_writable(const struct vm_area_struct *vma, pte_t pte)
{
    return (vma->vm_flags & VM_WRITE) && pte_dirty(pte) &&
           ((vma->vm_flags & VM_SHARED) ||
            (machine->era->anon_exclusive && pte_page(pte)->exclusive));
}

static void change_pte(const struct vm_area_struct *vma, ptep_t ptep, vaddr_t address)
{
    pte_t old = ptep_get(ptep);

    if (!pte_present(old))
        return;
    pte_t pte = mk_pte(pte_page(old), vma);

    if (pte_young(old))
        pte = pte_mkyoung(pte);
    else if (!machine->pte->mprotect_makes_young)
        pte = pte_mkold(pte);
    if (pte_dirty(old))
        pte = pte_mkdirty(pte);
    if (can_change_pte_writable(vma, pte))
        pte = pte_mkwrite(pte);
    set_pte(ptep, pte);
    charge(COST_PTE);
    TRACE(pte_protect, vma->vm_mm, address, vma, pte_write(pte));
}

static void change_protection(struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    TRACE_CALL();
    const struct vm_area_struct *vma = vma_lookup(mm, start);

    for_each_pte_range(range, mm, start, end) {
        if (range.table->deposited && change_huge_pmd(vma, range.table))
            continue;
        pte_lock(range.table);
        for_each_address(address, range.start, range.end)
            change_pte(vma, pte_offset(range.table, address), address);
        flush_tlb_range(mm, range.start, range.end);
        pte_unlock(range.table);
    }
}

static enum status mprotect_fixup(struct vm_area_struct *vma, vaddr_t start,
                                  vaddr_t end, uint32_t prot)
{
    TRACE_CALL();
    struct vm_area_struct range = vma_part(vma, start, end);
    uint32_t old_flags = vma->vm_flags;

    range.vm_flags = with_rights(old_flags, prot);
    if (range.vm_flags == old_flags)
        return OK;
    if ((range.vm_flags & ~old_flags & VM_ACCOUNT) &&
        vm_enough_memory(range.vm_mm, vma_pages(&range)))
        return ENOMEM;
    if (!vma_merge(&range, vma)) {
        if (vma_cut_out(vma, start, end))
            return ENOMEM;
        vma_set_flags(vma, range.vm_flags);
        TRACE(vma_protect, vma->vm_mm, vma);
    }
    change_protection(range.vm_mm, start, end);
    /* Locked memory must not fault, so private pages are copied before their write. */
    if ((old_flags & (VM_WRITE | VM_SHARED | VM_LOCKED)) == VM_LOCKED &&
        (prot & VM_WRITE))
        return mm_populate(range.vm_mm, start, end, /*ignore_errors=*/true);
    return OK;
}

enum status do_mprotect(struct mm_struct *mm, vaddr_t start, uint64_t length,
                        uint32_t prot)
{
    TRACE_CALL();
    TRACE(mprotect, mm, start);
    /* A gap stops it, and what was changed before the gap stays changed. */
    for (vaddr_t end = start + length, next; start < end; start = next) {
        struct vm_area_struct *vma = vma_lookup(mm, start);

        if (!vma)
            return refuse(ENOMEM, WHY_STOPPED_AT_GAP);
        next = MIN(end, vma->vm_end);
        if (mprotect_fixup(vma, start, next, prot))
            return ENOMEM;
    }
    return OK;
}
