/*
 * One kernel's rules for reclaim, readahead and the OOM killer. Each has a folder here.
 * What they share is the machinery: the lists, the scans over them, unmapping and I/O.
 */
#pragma once

#include "frames/page.h"

struct mem_cgroup;
struct open_file;
struct oom_score;
struct scan_control;
struct shadow;
struct task_struct;
struct vm_fault;

/* What a scan did with a page. */
enum verdict {
    VERDICT_PROTECT,    /* active, and a program is running from it: it stays active */
    VERDICT_DEACTIVATE, /* any other active page */
    VERDICT_BUSY,       /* the disk or another task has it */
    VERDICT_MLOCKED,
    VERDICT_MAPPED,      /* some entry that maps it could not be found */
    VERDICT_KEEP,        /* dirty, and not worth a write yet */
    VERDICT_FIRST_TOUCH, /* accessed once: it gets the referenced flag, and another pass
                          */
    VERDICT_WRITE,       /* dirty: it stays until the disk is done */
    VERDICT_FREE,

    /* All the rest activate it. */
    VERDICT_ACTIVATE,     /* in use, and referenced */
    VERDICT_NO_SWAP,      /* it has nowhere to go */
    VERDICT_REWRITTEN,    /* written since MADV_FREE, so it is wanted after all */
    VERDICT_TOKEN,        /* the holder of the swap token maps it */
    VERDICT_SECOND_TOUCH, /* accessed, and it had the referenced flag */
    VERDICT_SHARED,       /* accessed through more than one PTE */
    VERDICT_CODE,         /* accessed by a program that is running from it */
    VERDICT_WRITEBACK, /* it is being written, and will come back when that is done */
    VERDICT_DIRTY,     /* the same, once the flusher has written it */
};

struct reclaim_design {
    uint32_t watermark_scale_factor; /* the watermarks' least gap, in RAM / 10,000 */
    bool has_flusher;
    bool rotates_active; /* a page whose write has ended may leave the active list */
    bool last_wins_tie;  /* among the OOM killer's candidates */

    /* The list where a page starts. `shadow` is what it left when evicted, or NULL. */
    enum lru_list (*first_lru)(struct page *page, const struct shadow *shadow);
    /* mark_page_accessed() has activated it. */
    void (*page_promoted)(const struct page *page);
    /* It is about to leave its cache. May be NULL. */
    void (*page_evicted)(const struct page *page, struct mem_cgroup *target);
    void (*forget_history)(void);

    /* Each is given a page that is isolated, and for the second also locked. */
    enum verdict (*judge_active)(struct scan_control *sc, struct page *page,
                                 bool *referenced);
    enum verdict (*judge_inactive)(struct scan_control *sc, struct page *page,
                                   bool *referenced);
    /* Either kind of scan has put a page back, or freed it. */
    void (*page_scanned)(struct scan_control *sc, struct page *page, enum lru_list from,
                         enum verdict verdict);

    /* One run of kswapd. Returns true if it ended because enough memory is free. */
    bool (*balance_pgdat)(struct scan_control *sc);
    /* Passes at priority 12, 11 ... 0, until sc->goal frames are freed. */
    void (*try_to_free_pages)(struct scan_control *sc);
    /* After either has fallen short: whether to try again. It may first wait. */
    bool (*should_retry)(struct scan_control *sc);

    struct oom_score (*badness)(const struct task_struct *task, uint64_t total_pages);
    /* Who dies for the top scorer. NULL if that is always itself. */
    struct task_struct *(*victim_for)(struct task_struct *worst);

    /* Readahead: the largest window for a request, and what file/readahead.c says. */
    uint64_t (*max_window)(uint64_t request);
    void (*join_windows)(struct open_file *ra, uint64_t next, uint64_t max);
    void (*mmap_readahead)(struct open_file *ra, pgoff_t index);
    /* Whether a read() from byte `start` only goes on using this page. */
    bool (*is_same_use)(const struct open_file *ra, pgoff_t index, uint64_t start);
    /* `vmf` is NULL for shared memory. The second may itself be NULL. */
    void (*swapin_readahead)(uint32_t slot, const struct vm_fault *vmf);
    void (*swap_cache_hit)(struct page *page, const struct vm_fault *vmf);
};

/* Calls one of those that may stop. */
#define RECLAIM_CALL(name, ...) (host_might_stop(), machine->reclaim->name(__VA_ARGS__))
