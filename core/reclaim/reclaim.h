/* Taking frames back from processes and files. */
#pragma once

#include "mmu/arch.h"
#include "reclaim/eviction.h"

struct vm_area_struct;

#define DEF_PRIORITY 12

/* What a reclaimer wants, and how it is getting on. */
struct scan_control {
    bool kswapd;
    bool exact; /* stop at the goal, even in the middle of a batch */
    uint64_t goal, nr_reclaimed;
    uint64_t nr_scanned; /* inactive pages, in this pass */
    uint32_t fruitless;  /* sweeps in a row during which nobody freed anything... */
    uint64_t pgsteal;    /* ...as this counter tells */
};

/* What a scan did with a page. */
enum verdict {
    VERDICT_PROTECT,    /* active, and a program is running from it: it stays active */
    VERDICT_DEACTIVATE, /* any other active page */
    VERDICT_BUSY,       /* the disk or another task has it */
    VERDICT_ACTIVATE,   /* in use, and referenced */
    VERDICT_NO_SWAP,    /* it has nowhere to go */
    VERDICT_MLOCKED,
    VERDICT_MAPPED, /* some entry that maps it could not be found */
    VERDICT_KEEP,   /* dirty and referenced, so not worth a write yet */
    VERDICT_WRITE,  /* dirty: it stays until the disk is done */
    VERDICT_FREE,
};

/* referenced.c */

/* Mapped, in the swap cache, or part of a file that someone maps. */
bool page_mapping_inuse(const struct page *page);
/* Tests and clears every sign of use. Adds each young mapping's flags to `vm_flags`. */
bool page_referenced(struct page *page, uint32_t *vm_flags);

/* Returns whether the young bit was set. */
bool ptep_clear_young(ptep_t ptep);

/* evict.c */

/* Takes a page from one entry. An anonymous page must have its slot already. */
void unmap_pte(const struct vm_area_struct *vma, vaddr_t address, ptep_t ptep,
               bool walked);
/* Unmaps a page that the caller holds and has locked. Then frees it, or writes it. */
enum verdict evict_page(struct page *page, enum evict_reason reason);
/* Does that to every evictable page, whether it was used or not. */
noinline void evict_all_pages(void);

/* scan.c */

/* For an exact sweep: whether what is freed, or soon will be, meets its goal. */
bool stops_at_once(const struct scan_control *sc);
void shrink_active_list(uint64_t nr_to_scan, enum lru_list list);
void shrink_inactive_list(struct scan_control *sc, enum lru_list list);

/* vmscan.c */

/* Whether the inactive list is too short, so that this active one must feed it. */
bool inactive_is_low(enum lru_list active);
/* The percentage of scanning that anonymous pages get; files get the rest. */
uint64_t get_scan_ratio(void);
/* One pass, at that priority. Returns whether the sweep has reached its goal. */
bool reclaim_pass(struct scan_control *sc, int priority);
/* A sweep: passes at priority 12, 11 ... 0, until `goal` frames are freed. */
void try_to_free_pages(struct scan_control *sc, uint64_t goal);
/* After a sweep that fell short: whether another could ever do better. */
bool worth_another_sweep(struct scan_control *sc);

/* Frees that many, or all it can. Returns how many. */
noinline uint64_t shrink_all_memory(uint64_t pages);

/* direct.c: until frame_available(). False if the task must give up instead. */
bool direct_reclaim(void);

/* kswapd.c */

void kswapd_init(void);
void wakeup_kswapd(void);
