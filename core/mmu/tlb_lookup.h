/* Finding a translation's place in the TLB. Every access does, so it is all inline. */
#pragma once

#include "mmu/pgtable.h"

static inline bool has_asid(const struct mm_struct *mm)
{
    return mm->asid && mm->asid_generation == machine->asids.generation;
}

/* Whether switch_mm() would have nothing to do. */
static inline bool is_active_mm(const struct cpu *cpu, const struct mm_struct *mm)
{
    return cpu->active_mm == mm && (!machine->arch->asids || has_asid(mm));
}

/* The first way of the set that `address` belongs to. */
static inline struct tlb_entry *tlb_set(const struct cpu *cpu,
                                        const struct mm_struct *mm, vaddr_t address)
{
    /* Without the ASID here, a parent and child would keep pushing each other out. */
    uint32_t hash = (uint32_t)(address >> page_shift()) + mm->asid * 23;

    return &cpu->tlb.entries[(size_t)(hash & (cpu->tlb.sets - 1)) * cpu->tlb.ways];
}

/* The way that has this CPU's translation of `address`, or else the one to fill. */
static inline struct tlb_entry *tlb_slot(const struct cpu *cpu,
                                         const struct mm_struct *mm, vaddr_t address)
{
    struct tlb_entry *set = tlb_set(cpu, mm, address);

    return cpu->tlb.ways > 1 ? choose_way(cpu, mm, set, address) : set;
}

/* Whether that CPU's entry is valid, and is a translation for this address space. */
static inline bool tlb_entry_belongs(const struct cpu *cpu,
                                     const struct tlb_entry *entry,
                                     const struct mm_struct *mm)
{
    if (!machine->arch->asids)
        return entry->valid && cpu->active_mm == mm;
    return entry->valid && entry->asid == mm->asid && has_asid(mm);
}
