/*
 * x86-64 with four levels. An address is cut into four indices and an offset:
 *
 *     47       39 38       30 29       21 20       12 11        0
 *     |   PGD    |    PUD    |    PMD    |    PTE    |  offset  |
 *
 * Each table is one frame of 512 eight-byte entries. The hardware walks them, and
 * sets the accessed and dirty bits by itself.
 *
 * Unlike Linux: no huge pages, protection keys, soft-dirty bit or kernel half.
 */
#include "mm/mm_types.h"
#include "mmu/pgtable.h"

#define PAGE_PRESENT (1ULL << 0)
#define PAGE_RW (1ULL << 1)
#define PAGE_USER (1ULL << 2)
#define PAGE_ACCESSED (1ULL << 5)
#define PAGE_DIRTY (1ULL << 6)
#define PAGE_SPECIAL                                                                   \
    (1ULL << 9) /* the hardware ignores it; Linux marks the zero page */
#define PAGE_NX (1ULL << 63)
#define FRAME_BITS 0x000ffffffffff000ULL

#define FAULT_PROTECTION 1U
#define FAULT_WRITE 2U
#define FAULT_USER 4U

/* Upper levels allow everything, which leaves each decision to the last one. */
static pte_t x86_mk_table_entry(pfn_t pfn)
{
    return (pte_t){(uint64_t)pfn << PAGE_SHIFT | PAGE_PRESENT | PAGE_RW | PAGE_USER |
                   PAGE_ACCESSED | PAGE_DIRTY};
}

static pte_t x86_pfn_pte(pfn_t pfn, uint32_t vm_flags)
{
    return (pte_t){(uint64_t)pfn << PAGE_SHIFT | PAGE_PRESENT | PAGE_USER |
                   PAGE_ACCESSED | (vm_flags & VM_EXEC ? 0 : PAGE_NX)};
}

static pfn_t x86_pfn(pte_t pte)
{
    return (pfn_t)((pte.bits & FRAME_BITS) >> PAGE_SHIFT);
}

PTE_TEST(x86_present, PAGE_PRESENT)
PTE_TEST(x86_write, PAGE_RW)
PTE_TEST(x86_young, PAGE_ACCESSED)
PTE_TEST(x86_dirty, PAGE_DIRTY)
PTE_SET(x86_mkwrite, PAGE_RW)
PTE_SET(x86_mkyoung, PAGE_ACCESSED)
PTE_SET(x86_mkdirty, PAGE_DIRTY)
PTE_SET(x86_mkspecial, PAGE_SPECIAL)
PTE_CLEAR(x86_wrprotect, PAGE_RW)
PTE_CLEAR(x86_mkold, PAGE_ACCESSED)

static bool x86_refuse(struct fault *fault, bool protection)
{
    fault->protection = protection;
    fault->code = FAULT_USER | (protection ? FAULT_PROTECTION : 0) |
                  (fault->access == ACCESS_WRITE ? FAULT_WRITE : 0);
    return false;
}

static bool x86_walk(const struct page *table, struct fault *fault,
                     struct tlb_entry *found)
{
    bool write = fault->access == ACCESS_WRITE;
    uint64_t allowed = PAGE_RW; /* a right must hold at every level */
    ptep_t ptep;
    pte_t pte;

    if (fault->address >= machine->arch->task_size)
        return x86_refuse(fault, false);
    for (int level = 0;; level++) {
        ptep = table_slot(table, level, fault->address);
        pte = ptep_get(ptep);
        if (!x86_present(pte))
            return x86_refuse(fault, false);
        allowed &= pte.bits;
        if (level == last_level())
            break;
        table = pfn_to_page(x86_pfn(pte));
    }
    if (write && !allowed)
        return x86_refuse(fault, true);

    pte.bits |= PAGE_ACCESSED | (write ? PAGE_DIRTY : 0);
    set_pte(ptep, pte);
    /* The first write must come back here, to set the dirty bit. */
    found->writable = allowed && x86_dirty(pte);
    found->pfn = x86_pfn(pte);
    return true;
}

const struct arch x86_64_arch = {
    .task_size = 0x7ffffffff000,
    .mmap_base = 0x7ffff7fff000,
    .unmapped_base = 0x2aaaaaaab000,
    .object_size =
        {[CACHE_VMA] = 152, [CACHE_ANON_VMA] = 96, [CACHE_ANON_VMA_CHAIN] = 64},
    .levels = 4,
    .level = {{39, 9}, {30, 9}, {21, 9}, {12, 9}},
    .entry_bytes = 8,
    .mk_table_entry = x86_mk_table_entry,
    .pfn_pte = x86_pfn_pte,
    .pfn = x86_pfn,
    .present = x86_present,
    .write = x86_write,
    .young = x86_young,
    .dirty = x86_dirty,
    .mkwrite = x86_mkwrite,
    .wrprotect = x86_wrprotect,
    .mkyoung = x86_mkyoung,
    .mkold = x86_mkold,
    .mkdirty = x86_mkdirty,
    .mkspecial = x86_mkspecial,
    .walk = x86_walk,
};
