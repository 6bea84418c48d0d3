/*
 * What the kernel needs to know about a processor: the shape of its page tables, the
 * bits of an entry, and how its MMU walks them. Each architecture is one file in arch/,
 * and one line in designs.def.
 *
 * The app explains an entry from the comments in that file: each that begins with a
 * [SYMBOL, name], and stands above a `#define BIT (1U << n)`. One that begins [MMU:
 * name] is of the processor's own second table.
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

#define MAX_LEVELS 5

/* What the processor tells the kernel when it cannot translate an address. */
struct fault {
    vaddr_t address;
    enum access access;
    uint32_t code; /* the cause, in the processor's own encoding */
};

/* The bits of an entry that maps a page. */
struct pte_ops {
    /* A young, clean entry for a page. Never writable: that is a separate decision. */
    pte_t (*pfn_pte)(pfn_t pfn, uint32_t vm_flags);

    /* Present to Linux, which includes a PROT_NONE page that the MMU cannot see. */
    uint64_t present_bits;
    uint64_t young_bit, dirty_bit;
    /* An entry has one of these two, and the other is 0. */
    uint64_t write_bit, read_only_bit;
    /* Where the MMU's own bits follow from Linux's: puts them right after a change. */
    pte_t (*derive)(uint64_t bits);

    /* Software's mark on an entry for the zero page; 0 where no bit is spare. */
    uint64_t special_bit;
    /* mprotect leaves the accessed bit set, if pfn_pte sets it, even in an old PTE. */
    bool mprotect_makes_young;
    /* For a processor that reads a second table: its word for this entry. */
    uint32_t (*hardware_pte)(pte_t pte);
};

/* An entry that is not present has room for the page's place in swap. */
struct swap_format {
    int shift, bits;        /* of the slot's number */
    bool inverted;          /* so that a speculating CPU finds no frame there */
    uint64_t exclusive_bit; /* carries PageAnonExclusive; 0 where no bit is spare */
};

/* An address's index in a table is `bits` at `shift`. */
struct level {
    int shift, bits, entry_bytes;
};

struct arch {
    bool bare;         /* a teaching machine, on which no kernel runs: see teaching/ */
    vaddr_t task_size; /* user addresses end here */
    vaddr_t mmap_base; /* mmap works down from here... */
    vaddr_t unmapped_base; /* ...or up from here */
    vaddr_t fallback_base; /* or, if there is no room below mmap_base, up from here */
    uint32_t word_bytes;   /* of a pointer */
    uint64_t low_memory; /* all the RAM that the kernel keeps mapped; 0 for no limit */
    bool no_execute;     /* an entry can forbid fetching instructions */
    /* Of VM_WRITE and VM_EXEC, those that do not bring reading with them. */
    uint32_t without_read;
    /* The handler maps an absent page unasked, and only its entry refuses a fetch. */
    bool fetch_faults_as_read;
    uint32_t asids; /* tags for TLB entries; with none, a context switch flushes */

    int levels; /* level 0 is the top table */
    struct level level[MAX_LEVELS];

    /* The same tables in the processor's own terms, for the picture of the walk. */
    struct {
        const char *base_register, *tables[MAX_LEVELS];
        int top_shift;      /* where its top index begins, if not where Linux's does */
        bool software_walk; /* a handler in the kernel reads the tables, and no MMU */
    } hardware;
    /* An entry of an upper level, which points at the table in frame `pfn`. */
    pte_t (*mk_table_entry)(pfn_t pfn, int level);
    uint64_t frame_bits;   /* where an entry of any level has its frame's number  */
    uint64_t inverted_bit; /* an entry with this bit holds that number inverted */
    /* The one bit that makes a PMD entry map a huge page, and its value then. */
    struct {
        uint64_t bit, value;
    } huge;
    const struct pte_ops *pte;
    struct swap_format swap;

    /* The hardware's walk: fills `found` and returns true, or completes `fault`. */
    bool (*walk)(const struct mm_struct *mm, struct fault *fault,
                 struct tlb_entry *found);
    /* Where a TLB entry holds two pages: fills `found` for the other, if usable. */
    bool (*load_buddy)(pte_t pte, struct tlb_entry *found);
};
