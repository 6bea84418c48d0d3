/*
 * The kernel's side of page tables: it builds them on demand, reads them, and frees
 * them. A process starts with only the top table, so addresses that it never touches
 * cost nothing.
 *
 * Unlike Linux: one loop serves all levels, where Linux has a function for each
 * (pud_alloc, pmd_alloc, pte_alloc).
 */
#include "mmu/pgtable.h"

#include "mm/vma.h"
#include "trace/trace.h"

static struct page *table_alloc(void)
{
    struct page *table = alloc_page(FRAME_TABLE);

    if (table) {
        table->table = arena_alloc(PAGE_SIZE);
        machine->counters.nr_page_table_pages++;
    }
    return table;
}

static void table_free(struct page *table)
{
    arena_free(table->table, PAGE_SIZE);
    machine->counters.nr_page_table_pages--;
    put_page(table);
}

struct page *pgd_alloc(void)
{
    return table_alloc();
}

void pgd_free(struct page *pgd)
{
    table_free(pgd);
}

struct page *pte_alloc(struct mm_struct *mm, vaddr_t address)
{
    TRACE_CALL();
    struct page *table = mm->pgd;

    for (int level = 0; level < last_level(); level++) {
        ptep_t slot = table_slot(table, level, address);

        if (pte_none(ptep_get(slot))) {
            struct page *lower = table_alloc();

            if (!lower)
                return NULL;
            set_pte(slot, machine->arch->mk_table_entry(page_to_pfn(lower)));
            mm->nr_tables++;
            TRACE(table_alloc, mm, address, lower, level + 1);
        }
        table = pte_page(ptep_get(slot));
    }
    return table;
}

/* Goes down as far as the tables do. Returns the level reached. */
static int descend(const struct mm_struct *mm, vaddr_t address, struct page **table)
{
    int level = 0;

    for (*table = mm->pgd; level < last_level(); level++) {
        pte_t entry = ptep_get(table_slot(*table, level, address));

        if (pte_none(entry))
            break;
        *table = pte_page(entry);
    }
    return level;
}

pte_t pte_lookup(const struct mm_struct *mm, vaddr_t address)
{
    struct page *table;

    if (address >= machine->arch->task_size ||
        descend(mm, address, &table) < last_level())
        return (pte_t){0};
    return ptep_get(pte_offset(table, address));
}

/* Where the span of the entry for `address` at `level` ends. */
static vaddr_t span_end(int level, vaddr_t address)
{
    return (address | (level_span(level) - 1)) + 1;
}

bool next_pte_range(const struct mm_struct *mm, struct pte_range *range, vaddr_t limit)
{
    for (range->start = range->end; range->start < limit;) {
        int level = descend(mm, range->start, &range->table);

        if (level == last_level()) {
            range->end = MIN(span_end(level - 1, range->start), limit);
            return true;
        }
        range->start = span_end(level, range->start);
    }
    return false;
}

static void free_lower_tables(struct mm_struct *mm, struct page *table, int level,
                              vaddr_t start, vaddr_t end)
{
    for (vaddr_t next; level < last_level() && start < end; start = next) {
        ptep_t slot = table_slot(table, level, start);

        next = span_end(level, start);
        if (pte_none(ptep_get(slot)))
            continue;
        struct page *lower = pte_page(ptep_get(slot));

        free_lower_tables(mm, lower, level + 1, start, MIN(next, end));
        if (find_vma_intersection(mm, next - level_span(level), next))
            continue;
        pte_clear(slot);
        table_free(lower);
        mm->nr_tables--;
        TRACE(table_free, mm, lower, level + 1);
    }
}

void free_pgtables(struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    TRACE_CALL();
    free_lower_tables(mm, mm->pgd, 0, start, end);
}
