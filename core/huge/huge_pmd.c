/*
 * A PMD entry can map 2 MiB by itself. The MMU's walk then ends one level early, and
 * one entry of the TLB covers all of it.
 *
 *     PGD -> PUD -> PMD -> page table -> 4 KiB
 *     PGD -> PUD -> PMD ---------------> 2 MiB
 *
 * But the entry has one set of permissions. To treat any part differently, the kernel
 * must "split" it into a table of 512 PTEs. That cannot be allowed to fail, so the
 * table is allocated at the start, and kept aside: "deposited".
 *
 * Locks: the deposited table's stands for the PMD's.
 * Unlike Linux: that table already names the 512 frames, where Linux leaves it empty.
 * The MMU never sees it, but code that only asks which frame is where needs no change.
 */
#include "huge/huge.h"
#include "mm/locking.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "trace/trace.h"

static vaddr_t start_of(const struct page *table)
{
    return table->index << PAGE_SHIFT;
}

ptep_t huge_pmd_of(const struct page *table)
{
    return pmd_find(table->mm, start_of(table));
}

struct page *pmd_page(pte_t pmd)
{
    return pfn_to_page(pte_pfn(pmd) & ~(HPAGE_NR - 1));
}

/* Its other bits are a PTE's. The low ones of the frame's number must be clear. */
pte_t mk_huge_pmd(const struct page *head, const struct vm_area_struct *vma)
{
    pte_t pte = machine->pte->pfn_pte(page_to_pfn(head), vma->vm_flags);

    return (pte_t){(pte.bits ^ machine->arch->huge.bit) & ~(HPAGE_SIZE - PAGE_SIZE)};
}

void set_huge_pmd(struct page *table, pte_t pmd)
{
    struct page *head = pmd_page(pmd);

    for (uint32_t i = 0; i < HPAGE_NR; i++)
        set_pte(pte_offset(table, i * PAGE_SIZE),
                machine->pte->pfn_pte(head->compound ? page_to_pfn(head + i) : ZERO_PFN,
                                      VM_READ));
    table->deposited = true;
    xa_insert(&table->mm->deposits, start_of(table) / HPAGE_SIZE, table);
    count_huge_mapping(head, +1);
    set_pte(huge_pmd_of(table), pmd);
    charge(COST_PTE);
}

/* Returns the entry that was there, which no TLB has any longer. */
static pte_t withdraw(struct page *table, pte_t new_entry)
{
    ptep_t pmd = huge_pmd_of(table);
    pte_t old = ptep_get(pmd);

    set_pte(pmd, new_entry);
    table->deposited = false;
    xa_erase(&table->mm->deposits, start_of(table) / HPAGE_SIZE);
    count_huge_mapping(pmd_page(old), -1);
    return old;
}

pte_t pte_of_huge_page(const struct page *table, vaddr_t address)
{
    const struct arch *arch = machine->arch;
    uint64_t pmd = ptep_get(huge_pmd_of(table)).bits ^ arch->huge.bit;
    uint64_t frame = ptep_get(pte_offset(table, address)).bits;

    return (pte_t){(pmd & ~arch->frame_bits) |
                   ((pmd & arch->inverted_bit ? ~frame : frame) & arch->frame_bits)};
}

/* In 6.1 the pages take over the entry's dirty bit, and the PTEs start clean. */
static void fill_from_pmd(const struct page *table, const struct vm_area_struct *vma,
                          pte_t pmd)
{
    for_each_address(address, start_of(table), start_of(table) + HPAGE_SIZE) {
        struct page *page = pte_page(ptep_get(pte_offset(table, address)));
        pte_t pte = mk_pte(page, vma);

        if (page->use != FRAME_ZERO) {
            page->dirty |= pte_dirty(pmd);
            pte = pte_write(pmd) ? pte_mkwrite(pte) : pte;
            pte = pte_young(pmd) ? pte : pte_mkold(pte);
        }
        set_pte(pte_offset(table, address), pte);
    }
    charge_each(COST_PTE, HPAGE_NR);
}

void split_huge_pmd_locked(struct page *table, enum huge_split why)
{
    TRACE_CALL();
    if (!table->deposited)
        return;

    pte_t pmd = withdraw(
        table, machine->arch->mk_table_entry(page_to_pfn(table), last_level() - 1));

    fill_from_pmd(table, vma_lookup(table->mm, start_of(table)), pmd);
    machine->counters.thp_split_pmd++;
    TRACE(pmd_split, table->mm, start_of(table), why);
    flush_tlb_range(table->mm, start_of(table), start_of(table) + HPAGE_SIZE);
}

void split_huge_pmd(struct page *table, enum huge_split why)
{
    pte_lock(table);
    split_huge_pmd_locked(table, why);
    pte_unlock(table);
}

void vma_adjust_trans_huge(const struct mm_struct *mm, vaddr_t address)
{
    if (mm->deposits.head && address % HPAGE_SIZE && deposit_of(mm, address))
        split_huge_pmd(deposit_of(mm, address), SPLIT_PART);
}

static void unmap_parts(const struct vm_area_struct *vma, struct page *head,
                        vaddr_t start)
{
    for (uint32_t i = 0; i < HPAGE_NR; i++)
        page_remove_rmap(head + i, vma, start + i * PAGE_SIZE, (pte_t){0});
}

bool zap_huge_pmd(const struct vm_area_struct *vma, const struct pte_range *range)
{
    TRACE_CALL();
    struct page *table = range->table;

    pte_lock(table);
    if (range->end - range->start < HPAGE_SIZE)
        split_huge_pmd_locked(table, SPLIT_PART);
    if (!table->deposited) {
        pte_unlock(table);
        return false;
    }

    struct page *head = pmd_page(withdraw(table, (pte_t){0}));

    charge(COST_PTE);
    if (head->compound)
        AS_ONE_STEP(unmap_parts(vma, head, range->start));
    TRACE(huge_zap, vma->vm_mm, range->start, page_to_pfn(head));
    flush_tlb_range(vma->vm_mm, range->start, range->end);
    for (uint32_t i = 0; head->compound && i < HPAGE_NR; i++)
        put_page(head + i);
    pte_unlock(table);
    pte_free(vma->vm_mm, table);
    return true;
}

/* It always ends up read-only, so the next write takes a fault. */
bool change_huge_pmd(const struct vm_area_struct *vma, struct page *table)
{
    TRACE_CALL();
    pte_lock(table);

    bool huge = table->deposited;

    if (huge) {
        pte_t old = ptep_get(huge_pmd_of(table)), pmd = mk_huge_pmd(pmd_page(old), vma);

        if (!pte_young(old) && !machine->pte->mprotect_makes_young)
            pmd = pte_mkold(pmd);
        set_pte(huge_pmd_of(table), pte_dirty(old) ? pte_mkdirty(pmd) : pmd);
        charge(COST_PTE);
        TRACE(huge_protect, vma->vm_mm, start_of(table));
        flush_tlb_range(vma->vm_mm, start_of(table), start_of(table) + HPAGE_SIZE);
    }
    pte_unlock(table);
    return huge;
}

static void share_with(struct page *own, const struct page *parents)
{
    pte_t pmd = pte_wrprotect(ptep_get(huge_pmd_of(parents)));

    set_pte(huge_pmd_of(parents), pmd);
    for_each_subpage(page, pmd_page(pmd)) {
        if (page->compound) {
            get_page(page);
            page_dup_rmap(page, own->mm);
        }
    }
    set_huge_pmd(own, pte_mkold(pmd));
    TRACE(huge_copy, own->mm, start_of(own), page_to_pfn(pmd_page(pmd)), parents->mm);
}

/* Without memory it splits the entry, and leaves the failure to the copying of PTEs. */
bool copy_huge_pmd(struct mm_struct *child, struct page *table)
{
    TRACE_CALL();
    struct page *own = pmd_alloc(child, start_of(table))
                           ? pte_alloc_one(child, start_of(table))
                           : NULL;

    pte_lock(table);
    if (!own)
        split_huge_pmd_locked(table, SPLIT_RECLAIM);

    bool huge = own && table->deposited;

    if (huge)
        share_with(own, table);
    pte_unlock(table);
    if (own && !huge)
        pte_free(child, own);
    return huge;
}

void move_pmd(struct page *table, vaddr_t to)
{
    TRACE_CALL();
    struct mm_struct *mm = table->mm;
    vaddr_t from = start_of(table);

    pte_lock(table);
    set_pte(pmd_find(mm, to), ptep_get(pmd_find(mm, from)));
    set_pte(pmd_find(mm, from), (pte_t){0});
    table->index = to >> PAGE_SHIFT;
    if (table->deposited) {
        xa_erase(&mm->deposits, from / HPAGE_SIZE);
        xa_insert(&mm->deposits, to / HPAGE_SIZE, table);
    }
    charge(COST_PTE);
    TRACE(pmd_move, mm, to);
    flush_tlb_range(mm, from, from + HPAGE_SIZE);
    pte_unlock(table);
}
