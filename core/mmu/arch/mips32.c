/*
 * MIPS32 with read and execute inhibit. The hardware has only a TLB, and never sees a
 * page table: on a miss, a few instructions of the kernel's refill it. So the format is
 * Linux's own. Those handlers also set the young and dirty bits, without a full fault.
 *
 * Unlike Linux: the even and odd pages of a TLB entry are kept, and flushed, one by
 * one. An empty top entry is zero, not a pointer to a shared empty table.
 */
#include "mmu/arch/mips32.h"

#include "mm/mm_types.h"

/* [P, present] Linux has a page here. */
#define PAGE_PRESENT (1U << 0)
/* [W, writable] Linux allows writing. */
#define PAGE_WRITE (1U << 1)
/* [A, accessed] The page was used. The kernel's TLB handler sets it. */
#define PAGE_ACCESSED (1U << 2)
/* [M, dirty] The page was written. The kernel's TLB handler sets it. */
#define PAGE_MODIFIED (1U << 3)
/* [XI, no-execute] Running is inhibited. */
#define PAGE_NO_EXEC (1U << 4)
/* [RI, no read] Reading is inhibited. */
#define PAGE_NO_READ (1U << 5)
/* [V, valid] For the TLB: valid. Set if young and readable, or after a store. */
#define PAGE_VALID (1U << 7)
/*
 * [D, may write] For the TLB: writes may go ahead. Set if writable and dirty. Bits 9 to
 * 11 say how it is cached.
 */
#define PAGE_WRITE_ENABLE (1U << 8)
#define PAGE_CACHED (3U << 9)

#define ENTRYLO_SHIFT 6
#define ENTRYLO_NO_EXEC (1U << 30)
#define ENTRYLO_NO_READ (1U << 31)

#define KSEG0 0x80000000U /* where the kernel sees the first 512 MiB of RAM */

enum {
    EXCEPTION_MODIFIED = 1,
    EXCEPTION_LOAD = 2,
    EXCEPTION_STORE = 3,
    EXCEPTION_NO_READ = 19,
    EXCEPTION_NO_EXEC = 20
};

/* Only software reads the top table, so its entries are ordinary pointers. */
static pte_t mips_mk_table_entry(pfn_t pfn, int level)
{
    (void)level;
    return (pte_t){KSEG0 + (pfn << PAGE_SHIFT)};
}

/* Derives the TLB's two bits from Linux's. */
static pte_t for_tlb(uint64_t bits)
{
    bits &= ~(uint64_t)(PAGE_VALID | PAGE_WRITE_ENABLE);
    if ((bits & PAGE_ACCESSED) && !(bits & PAGE_NO_READ))
        bits |= PAGE_VALID;
    if ((bits & PAGE_MODIFIED) && (bits & PAGE_WRITE))
        bits |= PAGE_WRITE_ENABLE;
    return (pte_t){bits};
}

static pte_t mips_pfn_pte(pfn_t pfn, uint32_t vm_flags)
{
    return for_tlb(pfn << PAGE_SHIFT | PAGE_PRESENT | PAGE_ACCESSED | PAGE_CACHED |
                   (vm_flags & VM_EXEC ? 0 : PAGE_NO_EXEC) |
                   (vm_flags & (VM_READ | VM_EXEC) ? 0 : PAGE_NO_READ));
}

/* The bits are so ordered that one shift drops Linux's own and leaves the TLB's. */
uint32_t mips_entry_lo(pte_t pte)
{
    return (uint32_t)pte.bits >> ENTRYLO_SHIFT |
           (pte.bits & PAGE_NO_EXEC ? ENTRYLO_NO_EXEC : 0) |
           (pte.bits & PAGE_NO_READ ? ENTRYLO_NO_READ : 0);
}

/* Returns whether the TLB will take it for valid. */
static bool load_entry_lo(uint32_t entry_lo, struct tlb_entry *found)
{
    found->pfn = (entry_lo & (ENTRYLO_NO_EXEC - 1)) >> ENTRYLO_SHIFT;
    found->writable = (entry_lo & PAGE_WRITE_ENABLE >> ENTRYLO_SHIFT) != 0;
    found->no_read = (entry_lo & ENTRYLO_NO_READ) != 0;
    found->executable = !(entry_lo & ENTRYLO_NO_EXEC);
    return (entry_lo & PAGE_VALID >> ENTRYLO_SHIFT) != 0;
}

/* The handler loads the other page of the pair too, as it is, without marking it. */
static bool mips_load_buddy(pte_t pte, struct tlb_entry *found)
{
    return pte_present(pte) && load_entry_lo(mips_entry_lo(pte), found);
}

/* Returns the exception that the handlers pass on to do_page_fault(), or 0. */
static uint32_t exception_for(pte_t pte, enum access access)
{
    if (!pte_present(pte))
        return access == ACCESS_WRITE ? EXCEPTION_STORE : EXCEPTION_LOAD;
    if (access == ACCESS_WRITE && pte_write(pte))
        return 0;
    if (access == ACCESS_WRITE)
        return pte.bits & PAGE_VALID ? EXCEPTION_MODIFIED : EXCEPTION_STORE;
    if (access == ACCESS_FETCH && (pte.bits & PAGE_NO_EXEC))
        return EXCEPTION_NO_EXEC;
    return pte.bits & PAGE_NO_READ ? EXCEPTION_NO_READ : 0;
}

static bool mips_refill(const struct mm_struct *mm, struct fault *fault,
                        struct tlb_entry *found)
{
    struct page *table;
    ptep_t ptep = descend(mm, fault->address, &table) == last_level()
                      ? pte_offset(table, fault->address)
                      : NULL;
    pte_t pte = ptep ? ptep_get(ptep) : (pte_t){0};

    fault->code = exception_for(pte, fault->access);
    if (!ptep || fault->code)
        return false;
    pte = pte_mkyoung(fault->access == ACCESS_WRITE ? pte_mkdirty(pte) : pte);
    pte.bits |= PAGE_VALID; /* even for a store to a page that cannot be read */
    set_pte(ptep, pte);
    return load_entry_lo(mips_entry_lo(pte), found);
}

static const struct pte_ops mips_pte_ops = {.pfn_pte = mips_pfn_pte,
                                            .derive = for_tlb,
                                            .write_bit = PAGE_WRITE,
                                            .present_bits = PAGE_PRESENT,
                                            .young_bit = PAGE_ACCESSED,
                                            .dirty_bit = PAGE_MODIFIED};

const struct arch mips32_arch = {
    .task_size = 0x80000000,
    .mmap_base = 0x78000000,
    .unmapped_base = 0x2aaab000,
    .fallback_base = 0x78000000,
    .word_bytes = 4,
    .no_execute = true,
    .without_read = VM_WRITE | VM_EXEC,
    .asids = 255,
    .levels = 2,
    .level = {{22, 10, 4}, {12, 10, 4}},
    .hardware = {.base_register = "pgd", .tables = {"", ""}, .software_walk = true},
    .mk_table_entry = mips_mk_table_entry,
    .frame_bits = KSEG0 - PAGE_SIZE,
    .pte = &mips_pte_ops,
    .swap = {.shift = 13, .bits = 19},
    .walk = mips_refill,
    .load_buddy = mips_load_buddy,
};
