/* The translation lookaside buffer: the MMU's cache of recent translations. */
#pragma once

#include "lib/types.h"

struct cpu;
struct mm_struct;

struct tlb_entry {
    vaddr_t address;
    pfn_t pfn;
    uint32_t asid;
    uint32_t last_use; /* 0 if it was never filled */
    bool valid, executable;
    bool no_read : 1;
    bool huge : 1; /* it stands for 2 MiB, from `address` and `pfn` on */
    bool writable; /* a write can use this entry without consulting the tables */
};

/* A page's number chooses a set, and its translation may be in any way of that. */
struct tlb {
    struct tlb_entry *entries; /* a set after a set */
    uint32_t sets, ways;
    uint32_t uses; /* so far: the clock that `last_use` is read from */
    bool last_hit; /* for the picture: it had the answer to the latest question */
};

#define for_each_tlb_entry(it, cpu)                                                    \
    for (struct tlb_entry *it = (cpu)->tlb.entries;                                    \
         it < (cpu)->tlb.entries + (size_t)(cpu)->tlb.sets * (cpu)->tlb.ways; it++)

/* ASIDs belong to the whole machine, so a process has the same one on every CPU. */
struct asids {
    uint32_t last, generation;
};

void tlb_init(void);

/* The way of `set` that has the translation of `address`, or else the one to fill. */
struct tlb_entry *choose_way(const struct cpu *cpu, const struct mm_struct *mm,
                             struct tlb_entry *set, vaddr_t address);
/* The same for the huge page that starts at `address`. */
struct tlb_entry *tlb_huge_slot(const struct cpu *cpu, const struct mm_struct *mm,
                                vaddr_t address);

static inline bool tlb_entry_allows(const struct tlb_entry *entry, enum access access)
{
    if (access == ACCESS_WRITE)
        return entry->writable;
    return access == ACCESS_READ ? !entry->no_read : entry->executable;
}

/* Makes this CPU's MMU translate with this address space's tables. */
void switch_mm(struct mm_struct *mm);
/* Takes every MMU off an address space that is about to be freed. */
void leave_mm(const struct mm_struct *mm);

void flush_tlb_range(const struct mm_struct *mm, vaddr_t start, vaddr_t end);
void flush_tlb_page(const struct mm_struct *mm, vaddr_t address);
void flush_tlb_mm(const struct mm_struct *mm);
