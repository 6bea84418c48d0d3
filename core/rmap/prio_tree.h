/* A radix priority search tree of VMAs. prio_tree.c explains it. */
#pragma once

#include "lib/list.h"

struct prio_tree_node {
    pgoff_t first, last;
    struct prio_tree_node *child[2];
    struct list_head vmas; /* all those that map just these pages */
};

struct prio_tree {
    struct prio_tree_node *root;
    int index_bits; /* enough for every `last` so far */
};
