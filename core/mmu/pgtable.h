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
#define pte_present(entry) (((entry).bits & machine->pte->present_bits) != 0)
#define pte_young(entry) (((entry).bits & machine->pte->young_bit) != 0)
#define pte_dirty(entry) (((entry).bits & machine->pte->dirty_bit) != 0)
#define pte_page(pte) pfn_to_page(pte_pfn(pte))

static inline bool pte_write(pte_t pte)
{
    return (pte.bits & machine->pte->write_bit) ||
           (~pte.bits & machine->pte->read_only_bit);
}

static inline pte_t pte_change(pte_t pte, uint64_t set, uint64_t clear)
{
    uint64_t bits = (pte.bits | set) & ~clear;

    return machine->pte->derive ? machine->pte->derive(bits) : (pte_t){bits};
}

#define pte_mkwrite(entry)                                                             \
    pte_change(entry, machine->pte->write_bit, machine->pte->read_only_bit)
#define pte_wrprotect(entry)                                                           \
    pte_change(entry, machine->pte->read_only_bit, machine->pte->write_bit)
#define pte_mkyoung(entry) pte_change(entry, machine->pte->young_bit, 0)
#define pte_mkold(entry) pte_change(entry, 0, machine->pte->young_bit)
#define pte_mkdirty(entry) pte_change(entry, machine->pte->dirty_bit, 0)
#define pte_mkclean(entry) pte_change(entry, 0, machine->pte->dirty_bit)

static inline int last_level(void)
{
    return machine->arch->levels - 1;
}

/* PAGE_SHIFT, except on a teaching machine. */
static inline int page_shift(void)
{
    return machine->pte_level.shift;
}

static inline int pte_bytes(void)
{
    return machine->pte_level.entry_bytes;
}

/* The bytes of address space behind one entry at `level`. */
static inline uint64_t level_span(int level)
{
    return (uint64_t)1 << machine->arch->level[level].shift;
}

/* Where the span of the entry for `address` at `level` ends. */
static inline vaddr_t span_end(int level, vaddr_t address)
{
    return (address | (level_span(level) - 1)) + 1;
}

static inline uint32_t index_at(const struct level *level, vaddr_t address)
{
    return (address >> level->shift) & ((1U << level->bits) - 1);
}

static inline uint32_t table_index(int level, vaddr_t address)
{
    return index_at(&machine->arch->level[level], address);
}

static inline ptep_t table_slot(const struct page *table, int level, vaddr_t address)
{
    return table->table + (size_t)table_index(level, address) *
                              machine->arch->level[level].entry_bytes;
}

static inline ptep_t pte_offset(const struct page *table, vaddr_t address)
{
    return table->table + (size_t)index_at(&machine->pte_level, address) * pte_bytes();
}

static inline pte_t load_entry(const unsigned char *slot, int bytes)
{
    uint64_t wide;
    uint32_t narrow;

    if (bytes == sizeof(wide)) {
        memcpy(&wide, slot, sizeof(wide));
        return (pte_t){wide};
    }
    memcpy(&narrow, slot, sizeof(narrow));
    return (pte_t){narrow};
}

static inline void store_entry(ptep_t slot, int bytes, pte_t entry)
{
    if (bytes == sizeof(entry))
        memcpy(slot, &entry, sizeof(entry));
    else
        memcpy(slot, &(uint32_t){(uint32_t)entry.bits}, sizeof(uint32_t));
}

static inline pte_t entry_get(const unsigned char *slot, int level)
{
    return load_entry(slot, machine->arch->level[level].entry_bytes);
}

static inline void entry_set(ptep_t slot, int level, pte_t entry)
{
    store_entry(slot, machine->arch->level[level].entry_bytes, entry);
}

static inline pfn_t entry_pfn(uint64_t bits)
{
    return (pfn_t)((bits & machine->arch->frame_bits) >> machine->frame_shift);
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
    return load_entry(ptep, pte_bytes());
}

/* For a processor that reads a second table: brings that into line. */
void set_hardware_pte(ptep_t ptep, pte_t pte);

static inline void set_pte(ptep_t ptep, pte_t pte)
{
    store_entry(ptep, pte_bytes(), pte);
    if (unlikely(machine->pte->hardware_pte))
        set_hardware_pte(ptep, pte);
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

/* An entry that is neither empty nor present names a slot in swap. */
#define is_swap_pte(entry) (!pte_none(entry) && !pte_present(entry))
pte_t swp_entry_to_pte(uint32_t slot, bool exclusive);
uint32_t swp_slot(pte_t pte);
bool pte_swp_exclusive(pte_t pte);

/* pgtable.c */

/* Gives `mm` an empty top table. Returns false if memory ran out. */
bool pgd_alloc(struct mm_struct *mm);
void pgd_free(struct mm_struct *mm);

/* Most tables cover 2 MiB, so neighbours get different slots. */
#define recent_slot(mm, address) (&(mm)->recent[((address) >> 21) % RECENT_TABLES])

/* The last-level table for `address`, if it is one of those; or else NULL. */
static inline struct page *find_recent_table(const struct mm_struct *mm,
                                             vaddr_t address)
{
    const struct recent_table *recent = recent_slot(mm, address);

    return address - recent->start < recent->size ? recent->table : NULL;
}

int descend_from_top(const struct page *top, vaddr_t address, struct page **table);

/* Goes down towards `address` as far as the tables do. Returns the level reached. */
static inline int descend(const struct mm_struct *mm, vaddr_t address,
                          struct page **table)
{
    struct page *recent = find_recent_table(mm, address);

    if (!recent)
        return descend_from_top(mm->pgd, address, table);
    *table = recent;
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
struct page *pte_table_from_top(const struct mm_struct *mm, vaddr_t address);

/* That table if it exists, or else NULL. Under a huge page, it is the deposited one. */
static inline struct page *pte_table(const struct mm_struct *mm, vaddr_t address)
{
    struct page *recent = find_recent_table(mm, address);

    return recent ? recent : pte_table_from_top(mm, address);
}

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
