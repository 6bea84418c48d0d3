/* Reverse mapping: from a frame back to every page-table entry that points at it. */
#pragma once

#include "frames/page.h"
#include "mm/mm_types.h"
#include "mmu/arch.h"

/* One walk over the VMAs that might map a page. */
struct rmap_walk_control {
    /* Called for each, with where the page would be. Returns false to stop the walk. */
    bool (*rmap_one)(struct rmap_walk_control *walk, struct vm_area_struct *vma,
                     vaddr_t address);
    struct page *page;
    uint32_t visits, hits;
};

/* A way of keeping the reverse map. Those that return a status can fail with ENOMEM. */
struct rmap_design {
    /* `vma` is about to get its first page of its own. */
    enum status (*anon_vma_prepare)(struct vm_area_struct *vma);
    /* `new` is a piece of `vma`, in the same process. A failure leaves nothing. */
    enum status (*anon_vma_clone)(struct vm_area_struct *new,
                                  const struct vm_area_struct *vma);
    /* `child` is fork's copy of `parent`. After a failure, unlink it. */
    enum status (*anon_vma_fork)(struct vm_area_struct *child,
                                 const struct vm_area_struct *parent);
    void (*unlink_anon_vmas)(struct vm_area_struct *vma);
    /* Called around a move of a VMA's ends. */
    void (*pre_update_vma)(struct vm_area_struct *vma);
    void (*post_update_vma)(struct vm_area_struct *vma);
    /* An anon_vma that lists every relative of `vma`. */
    struct anon_vma *(*family_anon_vma)(const struct vm_area_struct *vma);
    void (*rmap_walk_anon)(struct rmap_walk_control *walk);
};

extern const struct rmap_design anon_vma_chain_design;

/* Each of these goes with the setting or clearing of one entry. */
void page_add_new_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                            vaddr_t address);
/* For a page that has come back from swap. */
void page_add_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                        vaddr_t address, bool exclusive);
void page_add_file_rmap(struct page *page, struct mm_struct *mm);
void page_dup_rmap(struct page *page, struct mm_struct *mm);
/* `pte` is what the entry was. */
void page_remove_rmap(struct page *page, const struct vm_area_struct *vma, pte_t pte);

/* Enters a VMA in its file's reverse map, if it has a file, or takes it out. */
void link_file_vma(struct vm_area_struct *vma);
void unlink_file_vma(struct vm_area_struct *vma);

/* Visits the VMAs that might map a page, whether it is anonymous or a file's. */
void rmap_walk(struct rmap_walk_control *walk);
/* Counts one visit. Returns the entry there if it does map the walk's page, or NULL. */
ptep_t page_check_address(struct rmap_walk_control *walk, const struct mm_struct *mm,
                          vaddr_t address);
/* For a walk that removes no entry: false once it has found every mapper. */
bool rmap_walk_goes_on(const struct rmap_walk_control *walk);

/* `vma` has turned out to be the page's only mapper, and takes it over. */
void page_move_anon_rmap(struct page *page, const struct vm_area_struct *vma);

/* Whether `neighbour` may absorb a range whose anon_vma (or NULL) is given. */
bool is_mergeable_anon_vma(const struct anon_vma *anon_vma,
                           const struct vm_area_struct *neighbour);

/* Finds the mappers of the page at `address`, as reclaim would, changing nothing. */
void find_mappers(const struct mm_struct *mm, vaddr_t address);
