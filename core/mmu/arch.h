/*
 * What the kernel needs to know about a processor: the shape of its page tables, the
 * bits of an entry, and how its MMU walks them. Each architecture is one file.
 */
#pragma once

#include "frames/slab.h"
#include "mmu/tlb.h"

/* An entry, bit for bit. The struct stops it being mistaken for a number. */
typedef struct {
    uint64_t bits;
} pte_t;

/* Where an entry lives, inside a table's frame. */
typedef unsigned char *ptep_t;

#define MAX_LEVELS 4

/* What the processor tells the kernel when it cannot translate an address. */
struct fault {
    vaddr_t address;
    enum access access;
    bool protection; /* there was an entry, but it forbade the access */
    uint32_t code;   /* all this in the processor's own encoding */
};

struct arch {
    vaddr_t task_size;     /* user addresses end here */
    vaddr_t mmap_base;     /* mmap works down from here... */
    vaddr_t unmapped_base; /* ...or up from here */
    uint32_t object_size[NR_CACHES];

    /* Level 0 is the top table. An address's index at a level is `bits` at `shift`. */
    int levels;
    struct {
        int shift, bits;
    } level[MAX_LEVELS];
    int entry_bytes;

    /* An entry of an upper level, which points at the table in frame `pfn`. */
    pte_t (*mk_table_entry)(pfn_t pfn);
    /* A young, clean entry for a page. Never writable: that is a separate decision. */
    pte_t (*pfn_pte)(pfn_t pfn, uint32_t vm_flags);

    pfn_t (*pfn)(pte_t pte);
    bool (*present)(pte_t pte);
    bool (*write)(pte_t pte);
    bool (*young)(pte_t pte);
    bool (*dirty)(pte_t pte);

    pte_t (*mkwrite)(pte_t pte);
    pte_t (*wrprotect)(pte_t pte);
    pte_t (*mkyoung)(pte_t pte);
    pte_t (*mkold)(pte_t pte);
    pte_t (*mkdirty)(pte_t pte);
    pte_t (*mkspecial)(pte_t pte);

    /* The hardware's walk: fills `found` and returns true, or completes `fault`. */
    bool (*walk)(const struct page *top, struct fault *fault, struct tlb_entry *found);
};

extern const struct arch x86_64_arch;
