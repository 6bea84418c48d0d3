/* A set of VMAs that can be asked: which of you cover the page with this index? */
#pragma once

#include "rmap/links.h"

struct rmap_walk_control;

static inline struct interval *rb_interval(const struct rb_node *node)
{
    return container_of(node, struct interval, rb);
}

void interval_tree_insert(struct rb_root *root, struct interval *interval);
void interval_tree_remove(struct rb_root *root, struct interval *interval);
/* Visits the VMAs that cover the walk's page. */
void interval_tree_walk(const struct rb_root *root, struct rmap_walk_control *walk);
