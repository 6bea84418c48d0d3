/* Finding, making and reshaping VMAs. */
#pragma once

#include "mm/mm_types.h"

#define for_each_vma(vma, mm)                                                          \
    for (struct vm_area_struct *vma = (mm)->mmap; vma; vma = vma->vm_next)

/* Each VMA that overlaps [start, end). */
#define for_each_vma_in(vma, mm, start, end)                                           \
    for (struct vm_area_struct *vma = find_vma(mm, start);                             \
         vma && vma->vm_start < (end); vma = vma->vm_next)

static inline struct vm_area_struct *rb_vma(const struct rb_node *node)
{
    return container_of(node, struct vm_area_struct, vm_rb);
}

/* The free addresses just below a VMA. */
static inline vaddr_t vma_gap_start(const struct vm_area_struct *vma)
{
    return vma->vm_prev ? vma->vm_prev->vm_end : 0;
}

static inline uint64_t vma_gap(const struct vm_area_struct *vma)
{
    return vma->vm_start - vma_gap_start(vma);
}

/* vma_tree.c */

/* The lowest VMA that ends above `address`. It need not contain it. */
struct vm_area_struct *find_vma(const struct mm_struct *mm, vaddr_t address);
/* The same, adding to `nodes` those that it passes. */
struct vm_area_struct *find_vma_counting(const struct mm_struct *mm, vaddr_t address,
                                         uint32_t *nodes);
struct vm_area_struct *find_vma_intersection(const struct mm_struct *mm, vaddr_t start,
                                             vaddr_t end);
/* The VMA that contains `address`. */
struct vm_area_struct *vma_lookup(const struct mm_struct *mm, vaddr_t address);
void vma_link(struct vm_area_struct *vma);
void vma_unlink(struct vm_area_struct *vma);
/* Call when the gap below a linked VMA has changed. */
void vma_gap_update(struct vm_area_struct *vma);
/* The same for the gap above it. NULL stands for the lowest gap. */
void vma_gap_above_update(struct mm_struct *mm, const struct vm_area_struct *vma);

/* vma.c */

/* A new VMA for `mm`, shaped like `model` and linked to nothing. NULL if no memory. */
struct vm_area_struct *vm_area_dup(const struct vm_area_struct *model,
                                   struct mm_struct *mm);
/* The same, but listed in the same anon_vmas as `source`. */
struct vm_area_struct *vma_clone(const struct vm_area_struct *model,
                                 const struct vm_area_struct *source);
/* Describes [start, end) as if it were part of `vma`, but links it to nothing. */
struct vm_area_struct vma_part(const struct vm_area_struct *vma, vaddr_t start,
                               vaddr_t end);
/* Unlinks a VMA from everything, and frees it. Its pages must be gone or taken over. */
void remove_vma(struct vm_area_struct *vma);
/* The same for one that vma_unlink() has already taken from its process and its file.
 */
void free_unlinked_vma(struct vm_area_struct *vma);

/* What keeps walks and truncations away from a VMA. Either may be NULL. */
struct rmap_locks {
    struct lock *i_mmap, *anon_vma;
};

struct rmap_locks take_rmap_locks(const struct vm_area_struct *vma);
void drop_rmap_locks(struct rmap_locks locks);

/* vma_link(), under those locks. */
void insert_vma(struct vm_area_struct *vma);

/* Moves a VMA's ends, keeping the index of each page. It needs those locks. */
void vma_adjust(struct vm_area_struct *vma, vaddr_t start, vaddr_t end);

enum new_piece { NEW_BELOW, NEW_ABOVE };

/* Cuts `vma` in two at `address`. On ENOMEM nothing has changed. */
enum status split_vma(struct vm_area_struct *vma, vaddr_t address,
                      enum new_piece piece);

/* Leaves `vma` covering just [start, end). If the second cut fails, the first stays. */
enum status vma_cut_out(struct vm_area_struct *vma, vaddr_t start, vaddr_t end);

/* merge.c */

/* Whether `high` carries straight on from `low`. Either may be NULL. */
bool vma_continues(const struct vm_area_struct *low, const struct vm_area_struct *high,
                   uint32_t ignored_flags);
/*
 * Grows a neighbour over `range`, which is free or part of one VMA. Any pages in it
 * come from `source`. False if no neighbour will do.
 */
bool vma_merge(const struct vm_area_struct *range, const struct vm_area_struct *source);
/* The same for a new mapping, where Linux 6.1 prefers the upper neighbour. */
bool mmap_merge(const struct vm_area_struct *range);
