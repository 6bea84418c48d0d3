/*
 * arm64: four levels of 512 eight-byte entries, as on x86-64. But this is a processor
 * like the Cortex-A57, which never writes to an entry. It faults when the access flag
 * is clear, and Linux keeps a clean page read-only, so the kernel can set both bits.
 *
 * Unlike Linux: no blocks of 1 GiB, contiguous hints or kernel half.
 */
#include "mm/mm_types.h"
#include "mmu/pgtable.h"

/* [V, valid] The MMU may use this entry. Bit 1 is set for one page, and clear for a
 * huge one. */
#define PTE_VALID (1ULL << 0)
#define PTE_PAGE_OR_TABLE (1ULL << 1)
/* [AP1, user] A process may use the page. */
#define PTE_USER (1ULL << 6)
/* [AP2, read-only] What the MMU obeys. Clear only if the page is both writable and
 * dirty. */
#define PTE_RDONLY (1ULL << 7)
#define PTE_SHARED (3ULL << 8)
/* [AF, accessed] The access flag. While it is clear, any access faults. */
#define PTE_AF (1ULL << 10)
/*
 * [nG, has ASID] Not global: the TLB tags it with the process's
 * ASID. Bits 8 and 9 share it among CPUs.
 */
#define PTE_NG (1ULL << 11)
/* [W, writable] Linux allows writing. */
#define PTE_WRITE (1ULL << 51)
#define PTE_PXN (1ULL << 53)
/* [UXN, no-execute] A process may not run the page. Bit 53 says the same of the kernel.
 */
#define PTE_UXN (1ULL << 54)
/* [D, dirty] The page was written. Only the kernel sets it. */
#define PTE_DIRTY (1ULL << 55)
/* [SP, special] Linux's mark for the zero page. */
#define PTE_SPECIAL (1ULL << 56)
/* [PN, no access] With valid clear: Linux still has a page here, but allows no access.
 */
#define PTE_PROT_NONE (1ULL << 58)

/* The syndrome register, in which the processor says why it faulted. */
#define ESR_DATA 0x92000000U
#define ESR_FETCH 0x82000000U
#define ESR_WRITE 0x40U
#define ESR_TRANSLATION 4U /* each of these three, plus the level */
#define ESR_ACCESS_FLAG 8U
#define ESR_PERMISSION 12U

static pte_t arm64_mk_table_entry(pfn_t pfn, int level)
{
    (void)level;
    return (pte_t){(uint64_t)pfn << PAGE_SHIFT | PTE_PAGE_OR_TABLE | PTE_VALID};
}

static pte_t arm64_pfn_pte(pfn_t pfn, uint32_t vm_flags)
{
    return (pte_t){(uint64_t)pfn << PAGE_SHIFT | PTE_PAGE_OR_TABLE | PTE_SHARED |
                   PTE_AF | PTE_NG | PTE_RDONLY | PTE_PXN |
                   (vm_flags & VM_EXEC ? 0 : PTE_UXN) |
                   (vm_flags & VM_ACCESS_FLAGS ? PTE_VALID | PTE_USER : PTE_PROT_NONE)};
}

/* The hardware may write only where Linux allows it and knows the page is dirty. */
static pte_t with_rdonly(uint64_t bits)
{
    if ((bits & PTE_WRITE) && (bits & PTE_DIRTY))
        return (pte_t){bits & ~PTE_RDONLY};
    return (pte_t){bits | PTE_RDONLY};
}

static bool arm64_refuse(struct fault *fault, uint32_t status)
{
    fault->code = (fault->access == ACCESS_FETCH ? ESR_FETCH : ESR_DATA) | status |
                  (fault->access == ACCESS_WRITE ? ESR_WRITE : 0);
    return false;
}

static bool arm64_walk(const struct mm_struct *mm, struct fault *fault,
                       struct tlb_entry *found)
{
    int level;
    ptep_t ptep = last_entry(mm, fault->address, &level);
    pte_t pte = ptep ? ptep_get(ptep) : (pte_t){0};

    if (!(pte.bits & PTE_VALID))
        return arm64_refuse(fault, ESR_TRANSLATION + (uint32_t)level);
    if (!pte_young(pte))
        return arm64_refuse(fault, ESR_ACCESS_FLAG + (uint32_t)level);
    found->pfn = pte_pfn(pte);
    found->huge = level < last_level();
    found->writable = !(pte.bits & PTE_RDONLY);
    found->executable = !(pte.bits & PTE_UXN);
    if (!tlb_entry_allows(found, fault->access))
        return arm64_refuse(fault, ESR_PERMISSION + (uint32_t)level);
    return true;
}

static const struct pte_ops arm64_pte_ops = {.pfn_pte = arm64_pfn_pte,
                                             .derive = with_rdonly,
                                             .write_bit = PTE_WRITE,
                                             .present_bits = PTE_VALID | PTE_PROT_NONE,
                                             .young_bit = PTE_AF,
                                             .dirty_bit = PTE_DIRTY,
                                             .special_bit = PTE_SPECIAL};

const struct arch arm64_arch = {
    .task_size = 1ULL << 48,
    .mmap_base = 0xfffff8000000,
    .unmapped_base = 0x400000000000,
    .fallback_base = 0x400000000000,
    .word_bytes = 8,
    .no_execute = true,
    .asids = 65535,
    .levels = 4,
    .level = {{39, 9, 8}, {30, 9, 8}, {21, 9, 8}, {12, 9, 8}},
    .hardware = {.base_register = "TTBR0",
                 .tables = {"level 0", "level 1", "level 2", "level 3"}},
    .mk_table_entry = arm64_mk_table_entry,
    .frame_bits = 0x0000fffffffff000,
    .huge = {PTE_PAGE_OR_TABLE, 0},
    .pte = &arm64_pte_ops,
    .swap = {.shift = 8, .bits = 50, .exclusive_bit = 1 << 2},
    .walk = arm64_walk,
};
