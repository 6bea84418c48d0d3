/*
 * i386 with PAE: eight-byte entries (see x86.c) reach more than 4 GiB of RAM. Half as
 * many fit in a frame, so a tiny third level goes on top.
 *
 *     31  30 29       21 20       12 11        0
 *     | PGD |    PMD    |    PTE    |  offset  |
 *
 * Unlike Linux: a PMD is made when first needed, where Linux makes them all at once.
 */
#include "mmu/arch/x86.h"

/* The four top entries may have no bit but "present". */
static pte_t pae_mk_table_entry(pfn_t pfn, int level)
{
    return level == 0 ? (pte_t){(uint64_t)pfn << PAGE_SHIFT | 1}
                      : x86_mk_table_entry(pfn, level);
}

const struct arch i386_pae_arch = {
    .task_size = 0xc0000000,
    .mmap_base = 0xb8000000,
    .unmapped_base = 0x40000000,
    .fallback_base = 0x40000000,
    .word_bytes = 4,
    .low_memory = 896 << 20,
    .no_execute = true,
    .fetch_faults_as_read = true,
    .levels = 3,
    .level = {{30, 2, 8}, {21, 9, 8}, {12, 9, 8}},
    .hardware = {.base_register = "CR3", .tables = {"PDPT", "PD", "PT"}},
    .mk_table_entry = pae_mk_table_entry,
    .frame_bits = X86_FRAME_BITS,
    .inverted_bit = PAGE_PROTNONE,
    .pte = &x86_pte_ops,
    .swap = {.shift = 9, .bits = 50, .inverted = true},
    .walk = x86_walk,
};
