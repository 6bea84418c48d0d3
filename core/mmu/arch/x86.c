/*
 * An x86 entry. The hardware walks the tables, and sets the accessed and dirty bits by
 * itself, so neither ever costs a fault.
 *
 *     | nx | frame | special | protnone | dirty | accessed | user | rw | present |
 *
 * Unlike Linux: no pages of 1 GiB, protection keys, soft-dirty bit or kernel half. On
 * PAE the no-execute bit is set here, though Linux 6.1 loses it by a bug.
 */
#include "mmu/arch/x86.h"

#include "mm/mm_types.h"

/* [P, present] The MMU may use this entry. */
#define PAGE_PRESENT (1ULL << 0)
/* [R/W, writable] Writing is allowed. */
#define PAGE_RW (1ULL << 1)
/* [U/S, user] A process may use the page, and not only the kernel. */
#define PAGE_USER (1ULL << 2)
/*
 * [A, accessed] The page was used. The MMU sets it, and the kernel clears it to see
 * whether that happens again.
 */
#define PAGE_ACCESSED (1ULL << 5)
/* [D, dirty] The page was written. The MMU sets it. */
#define PAGE_DIRTY (1ULL << 6)
/* [SP, special] Ignored by the hardware. Linux's mark for the zero page. */
#define PAGE_SPECIAL (1ULL << 9)
/* [NX, no-execute] The page may not be run as code. */
#define PAGE_NX (1ULL << 63)

/* The error code, in which the processor says why it faulted. */
#define FAULT_NOT_PRESENT 0U
#define FAULT_PROTECTION 1U
#define FAULT_WRITE 2U
#define FAULT_USER 4U
#define FAULT_FETCH 16U

/* Upper levels allow everything, which leaves each decision to the last one. */
pte_t x86_mk_table_entry(pfn_t pfn, int level)
{
    (void)level;
    return (pte_t){(uint64_t)pfn << PAGE_SHIFT | PAGE_PRESENT | PAGE_RW | PAGE_USER |
                   PAGE_ACCESSED | PAGE_DIRTY};
}

static pte_t x86_pfn_pte(pfn_t pfn, uint32_t vm_flags)
{
    uint64_t bits = (uint64_t)pfn << PAGE_SHIFT | PAGE_ACCESSED;

    /* A CPU may speculate through an absent entry, so wide ones hide their frame. */
    if (!(vm_flags & VM_ACCESS_FLAGS))
        return (pte_t){(bits | PAGE_PROTNONE) ^
                       (machine->arch->inverted_bit ? X86_FRAME_BITS : 0)};
    if (machine->arch->no_execute && !(vm_flags & VM_EXEC))
        bits |= PAGE_NX;
    return (pte_t){bits | PAGE_PRESENT | PAGE_USER};
}

const struct pte_ops x86_pte_ops = {.pfn_pte = x86_pfn_pte,
                                    .write_bit = PAGE_RW,
                                    .present_bits = PAGE_PRESENT | PAGE_PROTNONE,
                                    .young_bit = PAGE_ACCESSED,
                                    .dirty_bit = PAGE_DIRTY,
                                    .special_bit = PAGE_SPECIAL};

static bool x86_refuse(struct fault *fault, uint32_t cause)
{
    bool fetch = fault->access == ACCESS_FETCH && machine->arch->no_execute;

    fault->code = FAULT_USER | cause | (fetch ? FAULT_FETCH : 0) |
                  (fault->access == ACCESS_WRITE ? FAULT_WRITE : 0);
    return false;
}

bool x86_walk(const struct mm_struct *mm, struct fault *fault, struct tlb_entry *found)
{
    bool write = fault->access == ACCESS_WRITE;
    int level;
    ptep_t ptep = last_entry(mm, fault->address, &level);
    pte_t pte = ptep ? ptep_get(ptep) : (pte_t){0};

    if (!(pte.bits & PAGE_PRESENT))
        return x86_refuse(fault, FAULT_NOT_PRESENT);
    found->executable = !(pte.bits & PAGE_NX);
    if (write && !(pte.bits & PAGE_RW))
        return x86_refuse(fault, FAULT_PROTECTION);
    if (fault->access == ACCESS_FETCH && !found->executable)
        return x86_refuse(fault, FAULT_PROTECTION);

    pte.bits |= PAGE_ACCESSED | (write ? PAGE_DIRTY : 0);
    set_pte(ptep, pte);
    /* The first write must come back here, to set the dirty bit. */
    found->writable = (pte.bits & PAGE_RW) && (pte.bits & PAGE_DIRTY);
    found->pfn = entry_pfn(pte.bits);
    found->huge = level < last_level();
    return true;
}
