/* The few rules in common code that changed with the kernel's age. */
#pragma once

#include <stdbool.h>

/* Which anon_vma a page gets when it comes back from swap. */
enum swap_in_rule {
    SWAP_IN_KEPT,   /* the one it had; else its mapper's if exclusive; else the root */
    SWAP_IN_OLDEST, /* always the root, which lists every relative */
    SWAP_IN_OWN,    /* always its mapper's own: a bug, if the page is shared */
};

struct era {
    bool fork_copies_all;  /* even entries that the child's own faults could fill in */
    bool anon_exclusive;   /* a page remembers that it is unshared, even through swap */
    bool reuse_moves_page; /* a page reused on write moves to the writer's anon_vma */
    bool strict_merging;   /* see is_mergeable_anon_vma() and mmap_merge() */
    bool anon_vma_tree;    /* an anon_vma's links are an interval tree, not a list */
    bool anon_vma_adoption; /* a child may take over an abandoned anon_vma */
    bool nonlinear;       /* remap_file_pages rearranges a VMA, and does not split it */
    bool i_mmap_sleeps;   /* a file's lock is a semaphore, not a spinlock */
    bool anon_vma_sleeps; /* so is a family's, unless the scenario chooses another */
    bool split_ptlock;    /* each page table has a lock, and not only each process */
    enum swap_in_rule swap_in;
};

/* By enum era_id. */
extern const struct era eras[];
