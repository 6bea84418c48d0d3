/* Taking frames back from processes and files. */
#pragma once

#include "mmu/arch.h"
#include "reclaim/design.h"
#include "reclaim/eviction.h"

struct mm_struct;
struct vm_area_struct;

#define DEF_PRIORITY 12

/* How a pass shares its work between anonymous pages and those of files. */
enum scan_balance {
    SCAN_RATIO,
    SCAN_NO_SWAP,
    SCAN_EQUAL,
    SCAN_FILE_IS_TINY,
    SCAN_CACHE_TRIM,
    SCAN_COSTS
};

/* What one pass has met on the inactive lists. */
struct scan_census {
    uint64_t taken, file_taken, written, writeback, immediate, unqueued_dirty;
};

/* What a reclaimer wants, and how it is getting on. */
struct scan_control {
    struct mem_cgroup *target; /* what is short of memory: a group, or else the root */
    bool kswapd;
    bool exact;   /* stop at the goal, even in the middle of a batch */
    int priority; /* a pass takes size >> priority pages from each list */
    uint64_t goal, nr_reclaimed;
    uint64_t nr_scanned; /* inactive pages, in this pass */
    struct scan_census nr;
    uint32_t fruitless; /* tries in a row during which nobody freed anything... */
    uint64_t pgsteal;   /* ...as this counter tells */

    /* For v6_1/. The arrays are by is_file_lru(). */
    enum scan_balance balance;
    uint64_t share[2];
    bool may_deactivate[2], force_deactivate, skipped_deactivate;
    bool met_io; /* some page could go once the disk has dealt with it */
};

/* What a group reclaims at its own limit is left out of the machine's figures. */
#define count_reclaim_event(sc, page, name)                                            \
    (page_memcg(page)->counters.name++,                                                \
     machine->counters.name += mem_cgroup_is_root((sc)->target))

static inline bool verdict_activates(enum verdict verdict)
{
    return verdict >= VERDICT_ACTIVATE;
}

/* referenced.c */

/* A question about a page's PTEs, and its answer. */
struct young_ptes {
    const struct mem_cgroup *within;  /* only these processes count */
    const struct mm_struct *favoured; /* its PTEs all count as young. May be NULL */
    uint32_t young, by_favour;
    uint32_t vm_flags; /* of the VMAs that either were found in */
};

/* Counts and clears the young bits. */
void page_referenced(struct page *page, struct young_ptes *found);
/* Returns whether the young bit was set. */
bool ptep_clear_young(ptep_t ptep);

/* evict.c */

/* Takes a page from one entry. An anonymous page must have its slot already. */
void unmap_pte(const struct vm_area_struct *vma, vaddr_t address, ptep_t ptep,
               bool walked);
/* Unmaps a page that the caller holds and has locked. Then frees it, or writes it. */
enum verdict evict_page(const struct scan_control *sc, struct page *page,
                        enum evict_reason reason, bool may_write);
/* Does that to every evictable page, whether it was used or not. */
noinline void evict_all_pages(void);

/* scan.c */

/* For an exact reclaim: whether what is freed, or soon will be, meets its goal. */
bool stops_at_once(const struct scan_control *sc);
/* Each scans up to that many pages, from the tail of one of the group's lists. */
void shrink_active_list(struct scan_control *sc, struct mem_cgroup *memcg,
                        enum lru_list list, uint64_t nr_to_scan);
void shrink_inactive_list(struct scan_control *sc, struct mem_cgroup *memcg,
                          enum lru_list list, uint64_t nr_to_scan);
/* The active anonymous list's quota alone does not keep a pass going. */
bool has_quota(const uint64_t nr[NR_EVICTABLE_LISTS]);

/* direct.c */

/* Until room_for_page(). False if the task must give up instead. */
bool direct_reclaim(struct mem_cgroup *memcg);
/* For readahead, which tries once and kills nobody. Returns room_for_page(). */
bool reclaim_once(struct mem_cgroup *memcg);
/* Frees that many, or all it can. Returns how many. */
noinline uint64_t shrink_all_memory(uint64_t pages);

/* kswapd.c */

void kswapd_init(void);
void wakeup_kswapd(void);
