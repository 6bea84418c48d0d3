/* Every slot of every page table, and the TLB against them. */
#include "check/audit.h"
#include "huge/huge.h"
#include "mm/vma.h"
#include "mmu/tlb_lookup.h"

struct table_audit {
    struct audit *audit;
    const struct mm_struct *mm;
    uint32_t tables, rss, swap_ents;
};

static void audit_pte(struct table_audit *walk, pte_t pte, vaddr_t address)
{
    struct audit *audit = walk->audit;
    const struct vm_area_struct *vma = vma_lookup(walk->mm, address);

    must(audit, vma != NULL, "an entry lies outside every VMA");
    if (!vma)
        return;
    if (!pte_present(pte) && (vma->vm_flags & VM_NONLINEAR))
        return;
    if (!pte_present(pte)) {
        if (must(audit,
                 !(vma->vm_flags & VM_SHARED) &&
                     swp_slot(pte) <= machine->swap.last_used,
                 "an entry names a swap slot that it cannot have"))
            audit->slot_users[swp_slot(pte)]++;
        walk->swap_ents++;
        return;
    }
    if (!must(audit, pte_pfn(pte) < machine->zone.first_unused,
              "an entry points at a frame never handed out"))
        return;
    if (pte_write(pte))
        must(audit, pte_page(pte)->exclusive || (vma->vm_flags & VM_SHARED),
             "an entry is writable, but its page is shared");
    must_unless(audit, is_write_locked(walk->mm->mmap_sem),
                !pte_write(pte) || (vma->vm_flags & VM_WRITE),
                "an entry is writable, but its VMA is read-only");
    if (pte_pfn(pte) == ZERO_PFN)
        return;
    audit->frames[pte_pfn(pte)].mappers++;
    audit->frames[pte_pfn(pte)].mlocked |= (vma->vm_flags & VM_LOCKED) != 0;
    must(audit, !pte_page(pte)->reading,
         "a page is mapped before the disk has filled it");
    walk->rss++;
    audit_findable(audit, pte_page(pte), vma, address);
}

static void audit_huge_pmd(struct table_audit *walk, pte_t pmd, vaddr_t base)
{
    struct audit *audit = walk->audit;
    const struct page *table = deposit_of(walk->mm, base), *head = pmd_page(pmd);
    const struct vm_area_struct *vma = vma_lookup(walk->mm, base);
    bool zero = head == machine->huge_zero_page;

    if (!must(audit,
              table && table->deposited && table->index << PAGE_SHIFT == base &&
                  (zero || head->compound),
              "a huge entry lacks its page or its deposited table"))
        return;
    must(audit, vma && !vma->vm_file && vma->vm_end >= base + HPAGE_SIZE,
         "a huge page is not in one anonymous VMA");
    audit->frames[page_to_pfn(table)].holders++;
    audit->frames[page_to_pfn(head)].pmds++;
    walk->tables++;
    for (uint32_t i = 0; i < HPAGE_NR; i++) {
        pte_t pte = pte_of_huge_page(table, base + i * PAGE_SIZE);

        must(audit, pte_pfn(pte) == (zero ? ZERO_PFN : page_to_pfn(head + i)),
             "a deposited table names other frames than its entry");
        audit_pte(walk, pte, base + i * PAGE_SIZE);
    }
}

static void audit_table(struct table_audit *walk, const struct page *table, int level,
                        vaddr_t base)
{
    struct audit *audit = walk->audit;
    uint64_t span = level_span(level) << machine->arch->level[level].bits;

    if (!must(audit,
              table->use == FRAME_TABLE && table->refcount == 1 && !table->deposited,
              "an upper entry does not point at a page table"))
        return;
    must_unless(audit, is_write_locked(walk->mm->mmap_sem),
                level == 0 || find_vma_intersection(walk->mm, base, base + span),
                "a page table has outlived its VMAs");
    audit->frames[page_to_pfn(table)].holders++;
    walk->tables++;
    for (vaddr_t address = base; address < base + span; address += level_span(level)) {
        pte_t entry = entry_get(table_slot(table, level, address), level);

        if (pte_none(entry))
            continue;
        if (level == last_level())
            audit_pte(walk, entry, address);
        else if (pmd_trans_huge(entry))
            audit_huge_pmd(walk, entry, address);
        else
            audit_table(walk, entry_table(entry), level + 1, address);
    }
}

static void audit_recent_tables(struct audit *audit, const struct mm_struct *mm)
{
    for (const struct recent_table *it = mm->recent; it < mm->recent + RECENT_TABLES;
         it++) {
        struct page *table = NULL;

        must(audit,
             it->size == 0 ||
                 (descend_from_top(mm->pgd, it->start, &table) == last_level() &&
                  table == it->table),
             "a recent table is not the one that a walk finds");
    }
}

void audit_page_tables(struct audit *audit, const struct mm_struct *mm)
{
    struct table_audit walk = {.audit = audit, .mm = mm};

    audit_table(&walk, mm->pgd, 0, 0);
    for (const struct page *frame = mm->pgd_rest; frame;
         frame = frame->next, walk.tables++)
        audit->frames[page_to_pfn(frame)].holders++;
    must(audit, walk.rss == mm->rss, "a process's rss is wrong");
    must(audit, walk.swap_ents == mm->swap_ents,
         "a process's count of swap entries is wrong");
    must_account_for(audit, walk.tables, mm->nr_tables,
                     "a process's count of tables is wrong");
    audit_recent_tables(audit, mm);
    audit->tables += walk.tables;
}

static void audit_translation(struct audit *audit, const struct mm_struct *mm,
                              const struct tlb_entry *cached)
{
    const struct page *table = pte_table(mm, cached->address);
    bool huge = table && table->deposited;
    pte_t pte = huge ? ptep_get(huge_pmd_of(table)) : pte_lookup(mm, cached->address);
    /* A change to a PTE is flushed before its table is unlocked... */
    bool changing = table && is_write_locked(table->pte.lock);

    audit->tlb_entries++;
    must_unless(audit, changing,
                pte_present(pte) && pte_pfn(pte) == cached->pfn && huge == cached->huge,
                "the TLB leads somewhere that the page tables do not");
    must_unless(audit, changing, pte_young(pte),
                "the TLB would hide an access to an old entry");
    /* ...except by fork, which flushes once at its end. */
    must_unless(audit, changing || is_write_locked(mm->mmap_sem),
                !cached->writable || (pte_write(pte) && pte_dirty(pte)),
                "the TLB allows something that the page tables do not");
    must(audit, !page_is_free(pfn_to_page(cached->pfn)),
         "the TLB leads to a free frame");
}

void audit_tlb(struct audit *audit, const struct mm_struct *mm)
{
    for_each_cpu(cpu)
        for_each_tlb_entry(entry, cpu)
            if (tlb_entry_belongs(cpu, entry, mm))
                audit_translation(audit, mm, entry);
}
