/* Page tables as the kernel's common code sees them, whatever the architecture. */
#pragma once

#include <string.h>

#include "machine.h"
#include "mmu/arch.h"

struct mm_struct;

#define pte_none(pte) ((pte).bits == 0)
#define pte_present(pte) machine->arch->present(pte)
#define pte_write(pte) machine->arch->write(pte)
#define pte_young(pte) machine->arch->young(pte)
#define pte_dirty(pte) machine->arch->dirty(pte)
#define pte_pfn(pte) machine->arch->pfn(pte)
#define pte_page(pte) pfn_to_page(pte_pfn(pte))

#define mk_pte(page, vma) machine->arch->pfn_pte(page_to_pfn(page), (vma)->vm_flags)
#define pte_mkwrite(pte) machine->arch->mkwrite(pte)
#define pte_wrprotect(pte) machine->arch->wrprotect(pte)
#define pte_mkyoung(pte) machine->arch->mkyoung(pte)
#define pte_mkold(pte) machine->arch->mkold(pte)
#define pte_mkdirty(pte) machine->arch->mkdirty(pte)
#define pte_mkspecial(pte) machine->arch->mkspecial(pte)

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

static inline int last_level(void)
{
    return machine->arch->levels - 1;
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
    return table->table +
           (size_t)table_index(level, address) * machine->arch->entry_bytes;
}

static inline ptep_t pte_offset(const struct page *table, vaddr_t address)
{
    return table_slot(table, last_level(), address);
}

static inline pte_t ptep_get(const unsigned char *ptep)
{
    pte_t pte;

    memcpy(&pte, ptep, sizeof(pte));
    return pte;
}

static inline void set_pte(ptep_t ptep, pte_t pte)
{
    memcpy(ptep, &pte, sizeof(pte));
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

/* Returns an empty top table, or NULL. */
struct page *pgd_alloc(void);
void pgd_free(struct page *pgd);

/* The last-level table for `address`, made if need be. NULL if memory ran out. */
struct page *pte_alloc(struct mm_struct *mm, vaddr_t address);
/* The entry for `address`; an empty one if its table does not exist. */
pte_t pte_lookup(const struct mm_struct *mm, vaddr_t address);
/* Frees the tables over [start, end) that no VMA needs. Their pages must be gone. */
void free_pgtables(struct mm_struct *mm, vaddr_t start, vaddr_t end);

/* The part of an address range that one last-level table covers. */
struct pte_range {
    struct page *table;
    vaddr_t start, end;
};

/* Moves on to the next table below `limit`, skipping addresses that have none. */
bool next_pte_range(const struct mm_struct *mm, struct pte_range *range, vaddr_t limit);

#define for_each_pte_range(range, mm, from, limit)                                     \
    for (struct pte_range range = {.end = (from)}; next_pte_range(mm, &range, limit);)

#define for_each_address(address, from, limit)                                         \
    for (vaddr_t address = (from); address < (limit); address += PAGE_SIZE)
