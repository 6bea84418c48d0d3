/* What the two designs that have anon_vmas share. */
#pragma once

#include "rmap/rmap.h"

/* A list of VMAs, any of which might map the pages that point here. */
struct anon_vma {
    uint32_t id;
    uint32_t num_children;    /* anon_vmas forked from it; a root counts itself */
    uint32_t num_active_vmas; /* VMAs that put their new pages here */
    struct anon_vma *parent;  /* a root is its own */
    struct lock *lock;        /* its own, or its root's */
    struct list_head head;    /* its links */
    struct rb_root rb_root;   /* the same, as an interval tree, in eras that have one */
    struct rb_node registry;  /* in machine->anon_vmas */

    /* Counting pages is only the model's: a kernel bug must not become its own. */
    uint32_t refcount; /* walks of it, and pages that point here */
    bool freed;        /* by the kernel, which would now be reading garbage */
};

#define for_each_link_of(avc, vma)                                                     \
    list_for_each_entry(struct anon_vma_chain, avc, &(vma)->anon_vma_chain, same_vma)
#define for_each_link_in(avc, list)                                                    \
    list_for_each_entry(struct anon_vma_chain, avc, &(list)->head, same_anon_vma)

/* anon_vma_list.c */

/* With no `parent`, the new anon_vma is the root of a family. NULL without memory. */
struct anon_vma *anon_vma_alloc(struct anon_vma *parent, enum anon_vma_lock locking);
void anon_vma_free(struct anon_vma *anon_vma);
/* From now on, the VMA's new pages point at this anon_vma, which may be NULL. */
void set_own_anon_vma(struct vm_area_struct *vma, struct anon_vma *anon_vma);
/* A neighbour's anon_vma that `vma` could share, or NULL. */
struct anon_vma *find_mergeable_anon_vma(const struct vm_area_struct *vma);

/* The caller holds the anon_vma's lock. */
void anon_vma_link(struct anon_vma_chain *avc, struct vm_area_struct *vma,
                   struct anon_vma *anon_vma);
/* Takes that lock unless it is `locked`. Frees the anon_vma with its last link. */
void anon_vma_unlink(struct anon_vma_chain *avc, bool locked);

void page_set_anon_vma(struct page *page, struct anon_vma *anon_vma);

/* Hooks that serve both designs. */
void anon_vma_pre_update(struct vm_area_struct *vma);
void anon_vma_post_update(struct vm_area_struct *vma);
void get_anon_vma(void *mapping);
void put_anon_vma(void *mapping);
void anon_vma_forget_page(struct page *page);
struct lock *anon_vma_walk_lock(const struct page *page);
void anon_vma_walk(struct rmap_walk_control *walk);
void anon_vma_describe(const struct page *page, struct rmap_record *record);
