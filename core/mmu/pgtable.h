/* Page tables as the kernel's common code sees them, whatever the architecture. */
#pragma once

#include <string.h>

#include "machine.h"
#include "mm/mm_types.h"
#include "mmu/arch.h"

/* Where a processor's own entries follow Linux's, in the same frame. */
#define HARDWARE_TABLE_OFFSET 2048

#define pte_none(pte) ((pte).bits == 0)
#define pte_same(a, b) ((a).bits == (b).bits)
#define pte_present(entry) (((entry).bits & machine->arch->pte->present_bits) != 0)
#define pte_write(entry) machine->arch->pte->write(entry)
#define pte_young(entry) (((entry).bits & machine->arch->pte->young_bit) != 0)
#define pte_dirty(entry) (((entry).bits & machine->arch->pte->dirty_bit) != 0)
#define pte_page(pte) pfn_to_page(pte_pfn(pte))

#define pte_mkwrite(entry) machine->arch->pte->mkwrite(entry)
#define pte_wrprotect(entry) machine->arch->pte->wrprotect(entry)
#define pte_mkyoung(entry) machine->arch->pte->mkyoung(entry)
#define pte_mkold(entry) machine->arch->pte->mkold(entry)
#define pte_mkdirty(entry) machine->arch->pte->mkdirty(entry)

/* For architectures: the operations that only test, set or clear bits. */
#define PTE_TEST(name, mask)                                                           \
    static bool name(pte_t pte)                                                        \
    {                                                                                  \
        return (pte.bits & (mask)) != 0;                                               \
    }
#define PTE_SET(name, mask)                                                            \
    static pte_t name(pte_t pte)                                                       \
    {                                                                                  \
        return (pte_t){pte.bits | (mask)};                                             \
    }
#define PTE_CLEAR(name, mask)                                                          \
    static pte_t name(pte_t pte)                                                       \
    {                                                                                  \
        return (pte_t){pte.bits & ~(uint64_t)(mask)};                                  \
    }

#define PTE_OPS(arch)                                                                  \
    .pfn_pte = arch##_pfn_pte, .write = arch##_write, .mkwrite = arch##_mkwrite,       \
    .wrprotect = arch##_wrprotect, .mkyoung = arch##_mkyoung, .mkold = arch##_mkold,   \
    .mkdirty = arch##_mkdirty

static inline int last_level(void)
{
    return machine->arch->levels - 1;
}

/* PAGE_SHIFT, except on a teaching machine. */
static inline int page_shift(void)
{
    return machine->arch->level[last_level()].shift;
}

static inline int pte_bytes(void)
{
    return machine->arch->level[last_level()].entry_bytes;
}

/* The bytes of address space behind one entry at `level`. */
static inline uint64_t level_span(int level)
{
    return (uint64_t)1 << machine->arch->level[level].shift;
}

static inline uint32_t table_index(int level, vaddr_t address)
{
    const struct arch *arch = machine->arch;

    return (address >> arch->level[level].shift) &
           ((1U << arch->level[level].bits) - 1);
}

static inline ptep_t table_slot(const struct page *table, int level, vaddr_t address)
{
    return table->table + (size_t)table_index(level, address) *
                              machine->arch->level[level].entry_bytes;
}

static inline ptep_t pte_offset(const struct page *table, vaddr_t address)
{
    return table_slot(table, last_level(), address);
}

static inline pte_t entry_get(const unsigned char *slot, int level)
{
    uint64_t wide;
    uint32_t narrow;

    if (machine->arch->level[level].entry_bytes == sizeof(wide)) {
        memcpy(&wide, slot, sizeof(wide));
        return (pte_t){wide};
    }
    memcpy(&narrow, slot, sizeof(narrow));
    return (pte_t){narrow};
}

static inline void entry_set(ptep_t slot, int level, pte_t entry)
{
    if (machine->arch->level[level].entry_bytes == sizeof(entry))
        memcpy(slot, &entry, sizeof(entry));
    else
        memcpy(slot, &(uint32_t){(uint32_t)entry.bits}, sizeof(uint32_t));
}

static inline pfn_t entry_pfn(uint64_t bits)
{
    uint64_t mask = machine->arch->frame_bits;

    return (pfn_t)((bits & mask) >> __builtin_ctzll(mask));
}

static inline pfn_t pte_pfn(pte_t pte)
{
    return entry_pfn(pte.bits & machine->arch->inverted_bit ? ~pte.bits : pte.bits);
}

/* Of an upper entry that is not empty: it maps a huge page, and points at no table. */
static inline bool pmd_trans_huge(pte_t entry)
{
    return unlikely(machine->settings.thp) &&
           (entry.bits & machine->arch->huge.bit) == machine->arch->huge.value;
}

/* The table that an entry of an upper level points at. */
static inline struct page *entry_table(pte_t entry)
{
    return pfn_to_page(entry_pfn(entry.bits));
}

static inline pte_t ptep_get(const unsigned char *ptep)
{
    return entry_get(ptep, last_level());
}

static inline void set_pte(ptep_t ptep, pte_t pte)
{
    const struct pte_ops *ops = machine->arch->pte;

    entry_set(ptep, last_level(), pte);
    if (ops->hardware_pte)
        entry_set(ptep + HARDWARE_TABLE_OFFSET, last_level(),
                  (pte_t){ops->hardware_pte(pte)});
}

static inline void pte_clear(ptep_t ptep)
{
    set_pte(ptep, (pte_t){0});
}

/* The page that an entry counts as a mapper of. The zero page has none. */
static inline struct page *vm_normal_page(pte_t pte)
{
    return pte_present(pte) && pte_pfn(pte) != ZERO_PFN ? pte_page(pte) : NULL;
}

/* pte.c */

/* A young, clean entry for a page, with the permissions that its VMA gives every page.
 */
pte_t mk_pte(const struct page *page, const struct vm_area_struct *vma);
/* The entry for a page that its process may write, and is about to. */
pte_t mk_written_pte(const struct page *page, const struct vm_area_struct *vma);
pte_t pte_mkclean(pte_t pte);

/* An entry that is neither empty nor present names a slot in swap. */
#define is_swap_pte(entry) (!pte_none(entry) && !pte_present(entry))
pte_t swp_entry_to_pte(uint32_t slot, bool exclusive);
uint32_t swp_slot(pte_t pte);
bool pte_swp_exclusive(pte_t pte);

/* pgtable.c */

/* Gives `mm` an empty top table. Returns false if memory ran out. */
bool pgd_alloc(struct mm_struct *mm);
void pgd_free(struct mm_struct *mm);

static inline bool is_in_recent_table(const struct mm_struct *mm, vaddr_t address)
{
    return address - mm->recent.start < mm->recent.size;
}

int descend_from_top(const struct page *top, vaddr_t address, struct page **table);

/* Goes down towards `address` as far as the tables do. Returns the level reached. */
static inline int descend(const struct mm_struct *mm, vaddr_t address,
                          struct page **table)
{
    if (!is_in_recent_table(mm, address))
        return descend_from_top(mm->pgd, address, table);
    *table = mm->recent.table;
    return last_level();
}

/* As the MMU does: the PTE, or a huge page's PMD entry. NULL if the way ends sooner. */
static inline ptep_t last_entry(const struct mm_struct *mm, vaddr_t address, int *level)
{
    struct page *table = NULL;

    *level = descend(mm, address, &table);
    if (*level == last_level())
        return pte_offset(table, address);
    return *level == last_level() - 1 && machine->settings.thp
               ? table_slot(table, *level, address)
               : NULL;
}

/* One table on the way to an address. `next` is NULL where the way ends. */
struct walk_level {
    const struct page *table, *next;
    pte_t entry;
};

/* Fills in the levels as far as the tables go, and returns how many there are. */
int walk_levels(const struct mm_struct *mm, vaddr_t address,
                struct walk_level levels[MAX_LEVELS]);

/* The last-level table for `address`, made if need be. NULL if memory ran out. */
struct page *pte_alloc(struct mm_struct *mm, vaddr_t address);
/* The same if it exists, or else NULL. Under a huge page, it is the deposited one. */
struct page *pte_table(const struct mm_struct *mm, vaddr_t address);

/* Where the PMD entry for `address` is. The second makes the tables above it. */
ptep_t pmd_find(const struct mm_struct *mm, vaddr_t address);
ptep_t pmd_alloc(struct mm_struct *mm, vaddr_t address);
/* A last-level table that is not hung in place. */
struct page *pte_alloc_one(struct mm_struct *mm, vaddr_t address);
void pte_free(struct mm_struct *mm, struct page *table);

/* Where the entry for `address` is, or NULL if its table does not exist. */
ptep_t pte_find(const struct mm_struct *mm, vaddr_t address);
/* The entry for `address`; an empty one if its table does not exist. */
pte_t pte_lookup(const struct mm_struct *mm, vaddr_t address);
/* Frees the tables over [start, end) that no VMA needs. Their pages must be gone. */
void free_pgtables(struct mm_struct *mm, vaddr_t start, vaddr_t end);

/* The part of an address range that one last-level table covers. */
struct pte_range {
    struct page *table;
    vaddr_t start, end;
};

/* The page that the entry for `address` is a mapper of, or NULL. */
static inline struct page *page_in_range(const struct pte_range *range, vaddr_t address)
{
    return vm_normal_page(ptep_get(pte_offset(range->table, address)));
}

/* Moves on to the next table below `limit`, skipping addresses that have none. */
bool next_pte_range(const struct mm_struct *mm, struct pte_range *range, vaddr_t limit);

#define for_each_pte_range(range, mm, from, limit)                                     \
    for (struct pte_range range = {.end = (from)}; next_pte_range(mm, &range, limit);)

#define for_each_address(address, from, limit)                                         \
    for (vaddr_t address = (from); address < (limit); address += PAGE_SIZE)
