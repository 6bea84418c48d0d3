/* Reverse mapping: from a frame back to every page-table entry that points at it. */
#pragma once

#include "machine.h"
#include "mm/mm_types.h"
#include "mmu/arch.h"
#include "rmap/shape.h"
#include "time/lock.h"

struct rmap_record;

/* One place where a walk looks for its page. */
struct rmap_candidate {
    struct mm_struct *mm;
    struct vm_area_struct *vma; /* NULL if the design does not know it */
    vaddr_t address;
    bool nowhere;     /* no address: the VMA, or the process, lacks the page */
    uint32_t group;   /* which block or list led here */
    uint64_t scanned; /* the entries that were read to get here */
    struct lock *ptl; /* its page table's lock, while the walk holds that */
};

struct rmap_walk_control {
    /* Called for each candidate. Returns false to stop the walk. */
    bool (*rmap_one)(struct rmap_walk_control *walk, struct rmap_candidate *at);
    struct page *page;
    uint32_t visits, hits;
    bool locked;            /* it holds the reverse map's lock, and so may stop */
    uint64_t scanned_since; /* entries read after the last visit, and not yet counted */
};

/*
 * A way of keeping the reverse map: one file here, and a line in designs.def. It must
 * have rmap_walk_anon, and leaves out any other hook that it has no use for. Those that
 * return a status can fail with ENOMEM, and then have changed nothing.
 */
struct rmap_design {
    bool still_in_linux; /* or else its era is 2004, unless the scenario sets one */
    void (*init)(void);

    /* `mm` is new. It has no `parent` unless fork made it. */
    enum status (*mm_join)(struct mm_struct *mm, const struct mm_struct *parent);
    void (*mm_leave)(struct mm_struct *mm);

    /* `vma` is about to get a page of its own. */
    enum status (*anon_vma_prepare)(struct vm_area_struct *vma);
    /* `new` takes over part of `vma`, in the same process. */
    enum status (*anon_vma_clone)(struct vm_area_struct *new,
                                  const struct vm_area_struct *vma);
    /* `child` is fork's copy of `parent`. After a failure, unlink it. */
    enum status (*anon_vma_fork)(struct vm_area_struct *child,
                                 const struct vm_area_struct *parent);
    void (*unlink_anon_vmas)(struct vm_area_struct *vma);
    /* Called around a move of a VMA's ends. */
    void (*pre_update_vma)(struct vm_area_struct *vma);
    void (*post_update_vma)(struct vm_area_struct *vma);

    /* An anonymous page, new or back from swap, has just been mapped there. */
    void (*set_anon_rmap)(struct page *page, const struct vm_area_struct *vma,
                          vaddr_t address, bool is_new);
    /* Whether it could still be found if it were mapped there too. */
    bool (*can_share_at)(const struct page *page, vaddr_t address);
    /* `vma` has turned out to be its only mapper. */
    void (*reuse_anon_rmap)(struct page *page, const struct vm_area_struct *vma);
    /* It is being freed. A design has this just if it uses page->mapping. */
    void (*forget_anon_rmap)(struct page *page);

    /* Any page's entry is about to be set, or has just been cleared or moved. */
    enum status (*link_pte)(struct page *page, const struct mm_struct *mm,
                            vaddr_t address);
    void (*unlink_pte)(struct page *page, const struct mm_struct *mm, vaddr_t address);
    void (*move_pte)(struct page *page, const struct mm_struct *mm, vaddr_t from,
                     vaddr_t to);
    /* Whether mremap must copy the page, as it could not be found at two addresses. */
    bool (*must_copy_to_move)(const struct page *page);

    /* `mm` has begun to move pages (+1), or has finished (-1). */
    void (*count_moves)(const struct mm_struct *mm, int change);
    /* Whether link_pte would have to reclaim, which it cannot under a spinlock. */
    bool (*link_would_sleep)(const struct page *page);

    /* A reference to an anonymous page's `mapping`, which may outlive the page. */
    void (*get_mapping)(void *mapping);
    void (*put_mapping)(void *mapping);

    /* The lock that a walk holds. A walk through a file holds the file's instead. */
    struct lock *(*walk_lock)(const struct page *page);
    /* That lock comes after the page-table lock, which a walk may then only try. */
    bool walk_trylocks;
    void (*rmap_walk_anon)(struct rmap_walk_control *walk);
    /* Without this, the file's own reverse map is used. */
    void (*rmap_walk_file)(struct rmap_walk_control *walk);
    /* page_referenced() has found `mapper` first, and this is a chance to tidy up. */
    void (*page_visited)(struct page *page, const struct mm_struct *mapper);
    /* With this, reclaim never walks from a page, but calls it to unmap any at all. */
    void (*swap_out)(void);

    /* For the picture: fills in the shape of what a walk of this page goes through. */
    void (*describe)(const struct page *page, struct rmap_record *record);
};

/* Calls a hook, or gives `otherwise` if the design has none. */
#define RMAP_HOOK(name, otherwise, ...)                                                \
    (machine->rmap->name ? machine->rmap->name(__VA_ARGS__) : (otherwise))

/* The same for one that takes a lock or allocates, and so may stop. */
#define RMAP_CALL(...) (host_might_stop(), RMAP_HOOK(__VA_ARGS__))

static inline bool visit_candidate(struct rmap_walk_control *walk,
                                   struct rmap_candidate *at)
{
    host_might_stop();
    return walk->rmap_one(walk, at);
}

/* A way of finding the VMAs of a file that might map one of its pages. */
struct file_rmap {
    void (*link)(struct vm_area_struct *vma);
    void (*unlink)(struct vm_area_struct *vma);
    void (*walk)(struct rmap_walk_control *walk);
    enum rmap_shape shape;
};

static inline bool has_anon_vmas(void)
{
    return machine->rmap->anon_vma_fork != NULL;
}

/* Whether this page's walks go through its file, and not through the design. */
static inline bool is_found_by_file(const struct page *page)
{
    return page->use == FRAME_FILE && !machine->rmap->rmap_walk_file;
}

/* Around a change to a page's mappers, for a design with a lock in each page. */
#define pte_chain_lock(page)                                                           \
    (machine->rmap->walk_trylocks && (page)                                            \
         ? lock_briefly(machine->rmap->walk_lock(page))                                \
         : (void)0)
#define pte_chain_unlock(page)                                                         \
    (machine->rmap->walk_trylocks && (page)                                            \
         ? lock_release(machine->rmap->walk_lock(page))                                \
         : (void)0)

static inline bool page_link_would_sleep(const struct page *page)
{
    return RMAP_HOOK(link_would_sleep, false, page);
}

/* rmap.c */

/* Before the page table is locked: reclaims, if page_link_pte() is going to need it. */
enum status page_prepare_link(const struct page *page);

/* Each of these goes with the setting or clearing of one entry. */

/* Must come first, unless the page is new. On ENOMEM nothing has changed. */
enum status page_link_pte(struct page *page, const struct mm_struct *mm,
                          vaddr_t address);
void page_add_new_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                            vaddr_t address);
/* For a page that has come back from swap. */
void page_add_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                        vaddr_t address, bool exclusive);
void page_add_file_rmap(struct page *page, struct mm_struct *mm);
void page_dup_rmap(struct page *page, struct mm_struct *mm);
/* `pte` is what the entry was. */
void page_remove_rmap(struct page *page, const struct vm_area_struct *vma,
                      vaddr_t address, pte_t pte);

/* `vma` has turned out to be the page's only mapper, and takes it over. */
void page_move_anon_rmap(struct page *page, const struct vm_area_struct *vma);
/* The page is being freed. */
void page_forget_anon_rmap(struct page *page);

/* Whether fork must copy its entries, as the child's faults could not remake them. */
bool vma_needs_copy(const struct vm_area_struct *vma);
/* Whether `neighbour` may absorb a range whose anon_vma (or NULL) is given. */
bool is_mergeable_anon_vma(const struct anon_vma *anon_vma,
                           const struct vm_area_struct *neighbour);

/* walk.c */

/* Visits the places that might map a page, whether it is anonymous or a file's. */
void rmap_walk(struct rmap_walk_control *walk);
/* The same for a walk that never stops, such as the inspector's or the checker's. */
void rmap_walk_unlocked(struct rmap_walk_control *walk);
/* For designs: works out where the page would be in `vma`, and visits that. */
bool visit_vma(struct rmap_walk_control *walk, struct vm_area_struct *vma,
               uint32_t group);
/* Counts one visit. If the PTE there maps the page, sets at->vma. */
bool page_is_mapped_at(struct rmap_walk_control *walk, struct rmap_candidate *at);

/* The same, but it gives the PTE with its table locked. Then release at->ptl. */
ptep_t page_check_address(struct rmap_walk_control *walk, struct rmap_candidate *at);
/* For a walk that removes no entry: false once it has found every mapper. */
bool rmap_walk_goes_on(const struct rmap_walk_control *walk);
/* Finds the mappers of the page at `address`, as reclaim would, changing nothing. */
struct rmap_walk_control find_mappers(const struct mm_struct *mm, vaddr_t address);

/* i_mmap.c: enters a VMA in its file's reverse map, if any, or takes it out.
 * Both need the file's i_mmap_lock. */
void link_file_vma(struct vm_area_struct *vma);
void unlink_file_vma(struct vm_area_struct *vma);
