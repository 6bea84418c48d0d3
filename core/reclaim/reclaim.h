/* Taking frames back from processes and files. */
#pragma once

#include "mmu/arch.h"
#include "reclaim/eviction.h"
#include "reclaim/stall.h"

struct vm_area_struct;

/* What a scan did with a page. */
enum verdict {
    VERDICT_PROTECT,    /* active, and a program is running from it: it stays active */
    VERDICT_DEACTIVATE, /* any other active page */
    VERDICT_BUSY,       /* the disk or a waiting task has it */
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

/* For sweeps of page tables: counts the entry, and returns its page if it has one. */
struct page *sweep_finds_page(ptep_t ptep);
/* Clears the young bit. Returns whether it was set. */
bool sweep_ages_pte(const struct vm_area_struct *vma, vaddr_t address, ptep_t ptep);

/* evict.c */

/* Takes a page from one entry. An anonymous page must have its slot already. */
void unmap_pte(const struct vm_area_struct *vma, vaddr_t address, ptep_t ptep,
               bool walked);
/* Unmaps a page that nobody holds, then frees it or starts its write. */
enum verdict evict_page(struct page *page, enum evict_reason reason);
/* Does that to every evictable page, whether it was used or not. */
void evict_all_pages(void);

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
void begin_sweep(struct scan_control *sc, uint64_t goal);
/* One operation of a sweep. Clears sc->sweeping if that was its last. */
void sweep_step(struct scan_control *sc);
/* After a sweep that fell short: whether another could ever do better. */
bool worth_another_sweep(struct scan_control *sc);

/* Frees that many, or all it can. Returns RETRY until then, counting in `freed`. */
enum status shrink_all_memory(uint64_t pages, uint64_t *freed);

/* kswapd.c */

void kswapd_init(void);
void wakeup_kswapd(void);

/* oom_kill.c: returns false if there is nobody to kill. */
bool out_of_memory(void);
