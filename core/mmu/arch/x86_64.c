/*
 * x86-64: four levels, each table one frame of 512 eight-byte entries (see x86.c).
 *
 *     47       39 38       30 29       21 20       12 11        0
 *     |   PGD    |    PUD    |    PMD    |    PTE    |  offset  |
 */
#include "mmu/arch/x86.h"

const struct arch x86_64_arch = {
    .task_size = 0x7ffffffff000,
    .mmap_base = 0x7ffff7fff000,
    .unmapped_base = 0x2aaaaaaab000,
    .fallback_base = 0x2aaaaaaab000,
    .word_bytes = 8,
    .no_execute = true,
    .fetch_faults_as_read = true,
    .levels = 4,
    .level = {{39, 9, 8}, {30, 9, 8}, {21, 9, 8}, {12, 9, 8}},
    .hardware = {.base_register = "CR3", .tables = {"PML4", "PDPT", "PD", "PT"}},
    .mk_table_entry = x86_mk_table_entry,
    .frame_bits = X86_FRAME_BITS,
    .inverted_bit = PAGE_PROTNONE,
    .huge = {PAGE_PSE, PAGE_PSE},
    .pte = &x86_pte_ops,
    .swap = {.shift = 9, .bits = 50, .inverted = true, .exclusive_bit = 1 << 3},
    .walk = x86_walk,
};
