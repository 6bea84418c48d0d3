/*
 * i386: two levels, each table one frame of 1024 four-byte entries (see x86.c). They
 * have no room for a no-execute bit, so whatever can be read can be run.
 *
 *     31        22 21        12 11        0
 *     |    PGD    |    PTE     |  offset  |
 */
#include "mmu/arch/x86.h"

const struct arch i386_arch = {
    .task_size = 0xc0000000,
    .mmap_base = 0xb8000000,
    .unmapped_base = 0x40000000,
    .fallback_base = 0x40000000,
    .word_bytes = 4,
    .low_memory = 896 << 20,
    .levels = 2,
    .level = {{22, 10, 4}, {12, 10, 4}},
    .hardware = {.base_register = "CR3", .tables = {"PD", "PT"}},
    .mk_table_entry = x86_mk_table_entry,
    .frame_bits = (uint32_t)X86_FRAME_BITS,
    .pte = &x86_pte_ops,
    .swap = {.shift = 9, .bits = 23},
    .walk = x86_walk,
};
