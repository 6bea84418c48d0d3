/* The ways in which a VMA can be listed, so that a walk will find it. */
#pragma once

#include "lib/list.h"
#include "lib/rbtree.h"

/* Its place in an interval tree. */
struct interval {
    struct vm_area_struct *vma;
    struct rb_node rb;
    pgoff_t rb_subtree_last;
};

/* A link: "this VMA is listed in that anon_vma". It can be found from either end. */
struct anon_vma_chain {
    struct interval interval; /* names the VMA; since 3.7, in the anon_vma's tree */
    struct anon_vma *anon_vma;
    struct list_head same_anon_vma;
    struct list_head same_vma;
};
