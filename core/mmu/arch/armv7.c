/*
 * ARMv7 with short descriptors. The hardware's entry has no young or dirty bit, so
 * Linux keeps a table of its own in the same frame, and derives the hardware's from it:
 *
 *     | 512 Linux entries | 256 hardware entries | 256 hardware entries |
 *
 * An old page gets an empty hardware entry, and a clean one a read-only entry. The next
 * access faults, and that is how the kernel learns of it.
 *
 * Unlike Linux: the four frames of the top table need not be neighbours.
 */
#include "mm/mm_types.h"
#include "mmu/pgtable.h"

/* [P, present] Linux has a page here. */
#define L_PTE_PRESENT (1U << 0)
/* [Y, accessed] The page was used. While it is clear, the hardware's entry is kept
 * empty. */
#define L_PTE_YOUNG (1U << 1)
#define L_PTE_WRITEALLOC (7U << 2)
/* [D, dirty] The page was written. Only the kernel sets it. */
#define L_PTE_DIRTY (1U << 6)
/* [RO, read-only] The page is read-only. */
#define L_PTE_RDONLY (1U << 7)
/* [U, user] A process may use the page. */
#define L_PTE_USER (1U << 8)
/* [XN, no-execute] The page may not be run as code. */
#define L_PTE_XN (1U << 9)
/* [S, shared] All CPUs see the same cached contents. Bits 2 to 5 say how it is cached.
 */
#define L_PTE_SHARED (1U << 10)
/* [PN, no access] Linux has a page here, but allows no access. */
#define L_PTE_NONE (1U << 11)

/* [MMU: XN, no-execute] The page may not be run as code. */
#define HW_XN (1U << 0)
/* [MMU: V, valid] The MMU may use this entry. */
#define HW_SMALL_PAGE (1U << 1)
/* [MMU: AP0, usable] The page may be used at all. */
#define HW_AP0 (1U << 4)
/* [MMU: AP1, user] A process may use the page. */
#define HW_AP1 (1U << 5)
#define HW_TEX0 (1U << 6)
/*
 * [MMU: APX, read-only] Set for a read-only page, and also for
 * a clean one, to catch its first write.
 */
#define HW_APX (1U << 9)
/*
 * [MMU: S, shared] All CPUs see the same cached contents.
 * Bits 2, 3 and 6 say how it is cached.
 */
#define HW_SHARED (1U << 10)
/* [MMU: nG, has ASID] Not global: the TLB tags it with the process's ASID. */
#define HW_NOT_GLOBAL (1U << 11)
#define HW_COPIED (0xfffff00cU | HW_SHARED) /* also the frame, and two cache bits */

#define TABLE_FLAGS 0x31U

/* The fault status register, in which the processor says why it faulted. */
#define FSR_NO_TABLE 0x005U
#define FSR_NO_PAGE 0x017U
#define FSR_PERMISSION 0x01fU
#define FSR_WRITE 0x800U

/* The hardware's top entries cover 1 MiB each, so Linux fills them in pairs. */
static pte_t armv7_mk_table_entry(pfn_t pfn, int level)
{
    uint64_t first =
        ((uint64_t)pfn << PAGE_SHIFT) + HARDWARE_TABLE_OFFSET + TABLE_FLAGS;

    (void)level;
    return (pte_t){first | (first + 1024) << 32};
}

static pte_t armv7_pfn_pte(pfn_t pfn, uint32_t vm_flags)
{
    return (pte_t){pfn << PAGE_SHIFT | L_PTE_PRESENT | L_PTE_YOUNG | L_PTE_WRITEALLOC |
                   L_PTE_SHARED | L_PTE_RDONLY | (vm_flags & VM_EXEC ? 0 : L_PTE_XN) |
                   (vm_flags & VM_ACCESS_FLAGS ? L_PTE_USER : L_PTE_NONE)};
}

static uint32_t armv7_hardware_pte(pte_t pte)
{
    if (!pte_present(pte) || !pte_young(pte) || (pte.bits & L_PTE_NONE))
        return 0;
    return ((uint32_t)pte.bits & HW_COPIED) | HW_SMALL_PAGE | HW_AP0 | HW_AP1 |
           HW_TEX0 | HW_NOT_GLOBAL | (pte.bits & L_PTE_XN ? HW_XN : 0) |
           (pte_write(pte) && pte_dirty(pte) ? 0 : HW_APX);
}

static bool armv7_refuse(struct fault *fault, uint32_t status)
{
    fault->code = status | (fault->access == ACCESS_WRITE ? FSR_WRITE : 0);
    return false;
}

static bool armv7_walk(const struct mm_struct *mm, struct fault *fault,
                       struct tlb_entry *found)
{
    struct page *table;

    if (descend(mm, fault->address, &table) < last_level())
        return armv7_refuse(fault, FSR_NO_TABLE);
    pte_t entry = ptep_get(pte_offset(table, fault->address) + HARDWARE_TABLE_OFFSET);

    if (!(entry.bits & HW_SMALL_PAGE))
        return armv7_refuse(fault, FSR_NO_PAGE);
    found->pfn = pte_pfn(entry);
    found->writable = !(entry.bits & HW_APX);
    found->executable = !(entry.bits & HW_XN);
    if (!tlb_entry_allows(found, fault->access))
        return armv7_refuse(fault, FSR_PERMISSION);
    return true;
}

static const struct pte_ops armv7_pte_ops = {.pfn_pte = armv7_pfn_pte,
                                             .read_only_bit = L_PTE_RDONLY,
                                             .present_bits = L_PTE_PRESENT,
                                             .young_bit = L_PTE_YOUNG,
                                             .dirty_bit = L_PTE_DIRTY,
                                             .hardware_pte = armv7_hardware_pte};

const struct arch armv7_arch = {
    .task_size = 0xbf000000,
    .mmap_base = 0xb7000000,
    .unmapped_base = 0x40000000,
    .fallback_base = 0xb7000000,
    .word_bytes = 4,
    .no_execute = true,
    .asids = 255,
    .levels = 2,
    .level = {{21, 11, 8}, {12, 9, 4}},
    .hardware = {.base_register = "TTBR0",
                 .tables = {"level 1", "level 2"},
                 .top_shift = 20},
    .mk_table_entry = armv7_mk_table_entry,
    .frame_bits = 0xfffff000,
    .pte = &armv7_pte_ops,
    .swap = {.shift = 7, .bits = 25},
    .walk = armv7_walk,
};
