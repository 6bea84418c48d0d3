/* The translation lookaside buffer: the MMU's cache of recent translations. */
#pragma once

#include "lib/types.h"

#define TLB_ENTRIES 64

struct mm_struct;

struct tlb_entry {
    vaddr_t address;
    pfn_t pfn;
    bool valid;
    bool writable; /* a write can use this entry without consulting the tables */
};

struct tlb {
    struct tlb_entry entries[TLB_ENTRIES];
};

/* The one place where the translation of `address` can be. */
struct tlb_entry *tlb_slot(vaddr_t address);

/* Makes the MMU translate with this address space's tables. */
void switch_mm(struct mm_struct *mm);
/* Takes the MMU off an address space that is about to be freed. */
void leave_mm(const struct mm_struct *mm);

void flush_tlb_range(const struct mm_struct *mm, vaddr_t start, vaddr_t end);
void flush_tlb_page(const struct mm_struct *mm, vaddr_t address);
void flush_tlb_mm(const struct mm_struct *mm);
