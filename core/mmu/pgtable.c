/*
 * The kernel's side of page tables: it builds them on demand, reads them, and frees
 * them. A process starts with only the top table, so untouched addresses are free.
 *
 * Locks: mmap_sem, and page_table_lock while a new table is hung in place.
 * Unlike Linux: one loop serves all levels, where Linux has a function for each
 * (pud_alloc, pmd_alloc, pte_alloc).
 */
#include "mmu/pgtable.h"

#include "cgroup/memcontrol.h"
#include "huge/huge.h"
#include "mm/locking.h"
#include "mm/vma.h"
#include "task/task.h"
#include "time/costs.h"
#include "trace/trace.h"

static size_t table_bytes(int level)
{
    const struct arch *arch = machine->arch;

    return MAX((size_t)PAGE_SIZE,
               (size_t)arch->level[level].entry_bytes << arch->level[level].bits);
}

static struct page *take_table_frame(struct mm_struct *mm, int level)
{
    /* With highpte, the kernel maps a last-level table only while it is using it. */
    bool high = level == last_level() && machine->settings.highpte;
    struct page *frame = high ? alloc_page(FRAME_TABLE, mm->memcg)
                              : alloc_low_page(FRAME_TABLE, mm->memcg);

    if (frame) {
        frame->value = 0;
        charge(COST_CLEAR_PAGE);
        mm->nr_tables++;
        frame->mm = mm;
        mm->memcg->counters.nr_page_table_pages++;
        count_up(&machine->counters.nr_page_table_pages,
                 &machine->counters.peak_page_table_pages);
    }
    return frame;
}

static void return_table_frame(struct mm_struct *mm, struct page *frame)
{
    mm->nr_tables--;
    mod_page_state(frame, nr_page_table_pages, -1);
    put_page(frame);
}

static struct lock *ptlock_init(const struct mm_struct *mm)
{
    if (!machine->era->split_ptlock)
        return lock_get(mm->page_table_lock);
    return lock_create(LOCK_PAGE_TABLE, /*sleeps=*/false, mm->owner->name->text, 0);
}

static struct page *table_alloc(struct mm_struct *mm, int level)
{
    struct page *table = take_table_frame(mm, level);

    if (table)
        table->table = arena_alloc(table_bytes(level));
    if (table && level == last_level())
        table->pte.lock = ptlock_init(mm);
    return table;
}

static void table_free(struct mm_struct *mm, struct page *table, int level)
{
    for (int i = 0; i < RECENT_TABLES; i++)
        if (table == mm->recent[i].table)
            mm->recent[i] = (struct recent_table){0};
    if (level == last_level())
        lock_put(table->pte.lock);
    table->pte.lock = NULL;
    arena_free(table->table, table_bytes(level));
    return_table_frame(mm, table);
}

static uint32_t pgd_frames(void)
{
    return (uint32_t)(table_bytes(0) / PAGE_SIZE);
}

bool pgd_alloc(struct mm_struct *mm)
{
    mm->pgd = table_alloc(mm, 0);
    while (mm->pgd && mm->nr_tables < pgd_frames()) {
        struct page *frame = take_table_frame(mm, 0);

        if (!frame) {
            pgd_free(mm);
            return false;
        }
        frame->next = mm->pgd_rest;
        mm->pgd_rest = frame;
    }
    return mm->pgd != NULL;
}

void pgd_free(struct mm_struct *mm)
{
    for (struct page *frame = mm->pgd_rest, *next; frame; frame = next) {
        next = frame->next;
        return_table_frame(mm, frame);
    }
    table_free(mm, mm->pgd, 0);
}

/* Returns false if memory ran out. */
static noinline bool add_table(struct mm_struct *mm, ptep_t slot, int level,
                               vaddr_t address)
{
    struct page *lower = table_alloc(mm, level + 1);

    if (!lower)
        return false;
    lower->index = (address & ~(level_span(level) - 1)) >> PAGE_SHIFT;
    lock_briefly(mm->page_table_lock);
    /* Another thread may have needed the same table. */
    if (pte_none(entry_get(slot, level))) {
        entry_set(slot, level,
                  machine->arch->mk_table_entry(page_to_pfn(lower), level));
        TRACE(table_alloc, mm, address, lower, level + 1);
    } else {
        table_free(mm, lower, level + 1);
    }
    lock_release(mm->page_table_lock);
    return true;
}

/* Returns the slot for `address` at `lowest`, or NULL if memory ran out. */
static inline ptep_t alloc_down_to(struct mm_struct *mm, vaddr_t address, int lowest)
{
    ptep_t slot = table_slot(mm->pgd, 0, address);

    for (int level = 0; level < lowest; level++) {
        if (pte_none(entry_get(slot, level)) && !add_table(mm, slot, level, address))
            return NULL;
        slot = table_slot(entry_table(entry_get(slot, level)), level + 1, address);
    }
    return slot;
}

ptep_t pmd_alloc(struct mm_struct *mm, vaddr_t address)
{
    return alloc_down_to(mm, address, last_level() - 1);
}

/* The next fault, and the access that is tried again, will most likely need it too. */
static struct page *remember_table(struct mm_struct *mm, vaddr_t address,
                                   struct page *table)
{
    uint64_t span = level_span(last_level() - 1);
    vaddr_t start = address & ~(span - 1);

    if (!machine->arch->bare)
        *recent_slot(mm, address) = (struct recent_table){
            start, (uint32_t)MIN(span, machine->arch->task_size - start), table};
    return table;
}

struct page *pte_alloc(struct mm_struct *mm, vaddr_t address)
{
    TRACE_CALL();
    int level = last_level() - 1;
    struct page *recent = find_recent_table(mm, address);

    if (recent)
        return recent;
    if (level < 0)
        return mm->pgd; /* a teaching machine may have just the one */

    ptep_t pmd = alloc_down_to(mm, address, level);

    if (!pmd ||
        (pte_none(entry_get(pmd, level)) && !add_table(mm, pmd, level, address)))
        return NULL;

    pte_t entry = entry_get(pmd, level);

    return pmd_trans_huge(entry) ? deposit_of(mm, address)
                                 : remember_table(mm, address, entry_table(entry));
}

struct page *pte_alloc_one(struct mm_struct *mm, vaddr_t address)
{
    struct page *table = table_alloc(mm, last_level());

    if (table)
        table->index = (address & HPAGE_MASK) >> PAGE_SHIFT;
    return table;
}

void pte_free(struct mm_struct *mm, struct page *table)
{
    table_free(mm, table, last_level());
}

static inline int descend_to(int lowest, const struct page *top, vaddr_t address,
                             struct page **table)
{
    int level = 0;

    /* Its top bits would be ignored, and it would be taken for a lower address. */
    if (address >= machine->arch->task_size)
        return 0;
    for (; level < lowest; level++) {
        pte_t entry = entry_get(table_slot(top, level, address), level);

        if (pte_none(entry))
            break;
        top = *table = entry_table(entry);
    }
    return level;
}

/* Apart from the usual way down, in which the benchmarks spend much of their time. */
static noinline int descend_among_huge_pages(const struct page *top, vaddr_t address,
                                             struct page **table)
{
    int pmd = last_level() - 1, level = descend_to(pmd, top, address, table);
    pte_t entry =
        level == pmd ? entry_get(table_slot(*table, pmd, address), pmd) : (pte_t){0};

    if (pte_none(entry) || pmd_trans_huge(entry))
        return level;
    *table = entry_table(entry);
    return level + 1;
}

int descend_from_top(const struct page *top, vaddr_t address, struct page **table)
{
    if (unlikely(machine->settings.thp))
        return descend_among_huge_pages(top, address, table);
    return descend_to(last_level(), top, address, table);
}

int walk_levels(const struct mm_struct *mm, vaddr_t address,
                struct walk_level levels[MAX_LEVELS])
{
    const struct page *table = address < machine->arch->task_size ? mm->pgd : NULL;
    int level = 0;

    for (; table; level++) {
        pte_t entry = entry_get(table_slot(table, level, address), level);
        bool ends = level == last_level() || pte_none(entry) || pmd_trans_huge(entry);

        levels[level] =
            (struct walk_level){table, ends ? NULL : entry_table(entry), entry};
        table = levels[level].next;
    }
    return level;
}

/* The kernel's way down goes on, where the MMU's ends at a huge page. */
static inline int descend_to_ptes(const struct mm_struct *mm, vaddr_t address,
                                  struct page **table)
{
    if (!unlikely(mm->deposits.head) || !deposit_of(mm, address))
        return descend(mm, address, table);
    *table = deposit_of(mm, address);
    return last_level();
}

noinline struct page *pte_table_from_top(const struct mm_struct *mm, vaddr_t address)
{
    struct page *table = NULL;

    return descend_to_ptes(mm, address, &table) < last_level() ? NULL : table;
}

ptep_t pmd_find(const struct mm_struct *mm, vaddr_t address)
{
    struct walk_level levels[MAX_LEVELS];
    int level = last_level() - 1;

    return walk_levels(mm, address, levels) > level
               ? table_slot(levels[level].table, level, address)
               : NULL;
}

ptep_t pte_find(const struct mm_struct *mm, vaddr_t address)
{
    const struct page *table = pte_table(mm, address);

    return table ? pte_offset(table, address) : NULL;
}

pte_t pte_lookup(const struct mm_struct *mm, vaddr_t address)
{
    const struct page *table = pte_table(mm, address);

    if (!table)
        return (pte_t){0};
    return unlikely(table->deposited) ? pte_of_huge_page(table, address)
                                      : ptep_get(pte_offset(table, address));
}

bool next_pte_range(const struct mm_struct *mm, struct pte_range *range, vaddr_t limit)
{
    for (range->start = range->end; range->start < limit;) {
        int level = descend_to_ptes(mm, range->start, &range->table);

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
        if (pte_none(entry_get(slot, level)) || pmd_trans_huge(entry_get(slot, level)))
            continue;
        struct page *lower = entry_table(entry_get(slot, level));

        free_lower_tables(mm, lower, level + 1, start, MIN(next, end));
        /* A table stays for as long as any VMA reaches into its span. */
        if (find_vma_intersection(mm, next - level_span(level), next))
            continue;
        entry_set(slot, level, (pte_t){0});
        table_free(mm, lower, level + 1);
        TRACE(table_free, mm, lower, level + 1);
    }
}

void free_pgtables(struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    TRACE_CALL();
    free_lower_tables(mm, mm->pgd, 0, start, end);
}
