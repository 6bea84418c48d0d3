/* The two structs of the anonymous reverse map. anon_vma_chain.c explains them. */
#pragma once

#include "rmap/rmap.h"

/* A list of VMAs, any of which might map the pages that point here. */
struct anon_vma {
    uint32_t id;
    uint32_t num_children;    /* anon_vmas forked from it; a root counts itself */
    uint32_t num_active_vmas; /* VMAs that put their new pages here */
    struct anon_vma *parent;  /* a root is its own */
    struct rb_root rb_root;   /* its links, as an interval tree */
    struct rb_node registry;  /* in machine->anon_vmas */
};

/* A link: "this VMA is listed in that anon_vma". It can be found from either end. */
struct anon_vma_chain {
    struct interval interval; /* names the VMA, in the anon_vma's tree */
    struct anon_vma *anon_vma;
    struct list_head same_vma;
};

#define for_each_link_of(avc, vma)                                                     \
    list_for_each_entry(struct anon_vma_chain, avc, &(vma)->anon_vma_chain, same_vma)
