/*
 * RISC-V with Sv39: three levels of 512 eight-byte entries. The frame's number begins
 * at bit 10, not at bit 12, so a PTE is not a physical address with flags in its low
 * bits. An entry with R, W and X all clear points at the next table.
 *
 *     | frame | software | D | A | G | U | X | W | R | V |
 *
 * A processor may set A and D by itself, or fault so that the kernel sets them. Linux
 * works with both. This one sets them, as QEMU's does.
 *
 * Unlike Linux: no huge pages or kernel half. Linux uses four or five levels (Sv48 or
 * Sv57) where the processor has them.
 */
#include "mm/mm_types.h"
#include "mmu/pgtable.h"

/* [V, valid] The MMU may use this entry. */
#define PAGE_VALID (1ULL << 0)
/* [R, read] Reading is allowed. A page that is writable must also be readable. */
#define PAGE_READ (1ULL << 1)
/* [W, writable] Writing is allowed. */
#define PAGE_WRITE (1ULL << 2)
/* [X, exec] The page may be run as code, even if it may not be read. */
#define PAGE_EXEC (1ULL << 3)
/* [U, user] A process may use the page. */
#define PAGE_USER (1ULL << 4)
/*
 * [G, global] The page is in every address space, as the kernel's pages are. With valid
 * clear, it means that Linux still has a page here, but allows no access.
 */
#define PAGE_GLOBAL (1ULL << 5)
/*
 * [A, accessed] The page was used. The MMU sets it, and the kernel clears it to see
 * whether that happens again.
 */
#define PAGE_ACCESSED (1ULL << 6)
/* [D, dirty] The page was written. The MMU sets it. */
#define PAGE_DIRTY (1ULL << 7)
/* [RSW, special] Bits 8 and 9 are left to software. Linux marks the zero page here. */
#define PAGE_SPECIAL (1ULL << 8)

/* The MMU ignores the rest of an entry that is not valid, so G is free there. */
#define PAGE_PROT_NONE PAGE_GLOBAL
#define PFN_SHIFT 10

/* The scause register names the kind of access, but not what was wrong with it. */
#define SCAUSE_FETCH_PAGE_FAULT 12U
#define SCAUSE_LOAD_PAGE_FAULT 13U
#define SCAUSE_STORE_PAGE_FAULT 15U

static pte_t riscv_mk_table_entry(pfn_t pfn, int level)
{
    (void)level;
    return (pte_t){(uint64_t)pfn << PFN_SHIFT | PAGE_VALID};
}

static pte_t riscv_pfn_pte(pfn_t pfn, uint32_t vm_flags)
{
    uint64_t frame = (uint64_t)pfn << PFN_SHIFT;

    /* R stays set, so that Linux never takes the entry for a pointer to a table. */
    if (!(vm_flags & VM_ACCESS_FLAGS))
        return (pte_t){frame | PAGE_PROT_NONE | PAGE_READ};
    /* W without R is a reserved encoding, so a page that may be written gets R. */
    return (pte_t){frame | PAGE_VALID | PAGE_USER | PAGE_ACCESSED |
                   (vm_flags & (VM_READ | VM_WRITE) ? PAGE_READ : 0) |
                   (vm_flags & VM_EXEC ? PAGE_EXEC : 0)};
}

static bool riscv_refuse(struct fault *fault)
{
    static const uint32_t scause[] = {[ACCESS_READ] = SCAUSE_LOAD_PAGE_FAULT,
                                      [ACCESS_WRITE] = SCAUSE_STORE_PAGE_FAULT,
                                      [ACCESS_FETCH] = SCAUSE_FETCH_PAGE_FAULT};

    fault->code = scause[fault->access];
    return false;
}

static bool riscv_walk(const struct mm_struct *mm, struct fault *fault,
                       struct tlb_entry *found)
{
    struct page *table;

    if (descend(mm, fault->address, &table) < last_level())
        return riscv_refuse(fault);
    ptep_t ptep = pte_offset(table, fault->address);
    pte_t pte = ptep_get(ptep);

    found->no_read = !(pte.bits & PAGE_READ);
    found->writable = pte_write(pte);
    found->executable = (pte.bits & PAGE_EXEC) != 0;
    if (!(pte.bits & PAGE_VALID) || !tlb_entry_allows(found, fault->access))
        return riscv_refuse(fault);

    pte.bits |= PAGE_ACCESSED | (fault->access == ACCESS_WRITE ? PAGE_DIRTY : 0);
    set_pte(ptep, pte);
    /* The first write must come back here, to set the dirty bit. */
    found->writable = pte_write(pte) && pte_dirty(pte);
    found->pfn = pte_pfn(pte);
    return true;
}

static const struct pte_ops riscv_pte_ops = {
    .pfn_pte = riscv_pfn_pte,
    .write_bit = PAGE_WRITE,
    .present_bits = PAGE_VALID | PAGE_PROT_NONE,
    .young_bit = PAGE_ACCESSED,
    .dirty_bit = PAGE_DIRTY,
    .special_bit = PAGE_SPECIAL,
    .mprotect_makes_young = true,
};

const struct arch riscv64_arch = {
    .task_size = 1ULL << 38, /* the kernel has the other half of the 39 bits */
    .mmap_base = 0x3ff8000000,
    .unmapped_base = 0x1555556000,
    .fallback_base = 0x1555556000,
    .word_bytes = 8,
    .no_execute = true,
    .without_read = VM_EXEC,
    .asids = 65535,
    .levels = 3,
    .level = {{30, 9, 8}, {21, 9, 8}, {12, 9, 8}},
    .hardware = {.base_register = "satp", .tables = {"level 2", "level 1", "level 0"}},
    .mk_table_entry = riscv_mk_table_entry,
    .frame_bits = 0x003ffffffffffc00,
    .pte = &riscv_pte_ops,
    .swap = {.shift = 11, .bits = 53},
    .walk = riscv_walk,
};
