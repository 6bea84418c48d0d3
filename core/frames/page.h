/* Physical memory: one struct page describes each 4 KiB frame of RAM. */
#pragma once

#include "lib/list.h"

enum frame_use {
    FRAME_ZERO,
    FRAME_ANON,
    FRAME_FILE,
    FRAME_TABLE,
    FRAME_SLAB,
    FRAME_DRIVER
};

/* Each active list follows its inactive one. See reclaim/lru.c. */
enum lru_list {
    LRU_INACTIVE_ANON,
    LRU_ACTIVE_ANON,
    LRU_INACTIVE_FILE,
    LRU_ACTIVE_FILE,
    LRU_UNEVICTABLE,
    LRU_NONE
};

#define NR_EVICTABLE_LISTS LRU_UNEVICTABLE
#define NR_LRU_LISTS LRU_NONE

struct page {
    uint8_t use : 4;  /* an enum frame_use; a free frame remembers its last */
    uint8_t list : 4; /* an enum lru_list */
    uint8_t memcg;    /* the id of the cgroup that it is charged to */

    bool exclusive : 1;  /* PageAnonExclusive: known not to be shared with anyone */
    bool dirty : 1;      /* the copy on disk, if there is one, is out of date */
    bool referenced : 1; /* the kernel saw it used once; see mark_page_accessed() */
    bool readahead : 1;  /* reaching this page starts the next readahead */
    bool locked : 1;     /* see page_lock.c */
    bool reading : 1;    /* the disk is filling it, and has that lock */
    bool isolated : 1;   /* a scan has taken it from `list` */
    bool writeback : 1;  /* the disk is saving it */
    bool reclaim : 1;    /* reclaim wants it as soon as it has been saved */
    bool workingset : 1; /* it has been on an active list: see v6_1/workingset.c */
    bool lazyfree : 1;   /* anonymous, but reclaim may drop it: see mm/madvise.c */
    bool compound : 1;   /* it is part of a huge page: see huge/ */
    bool deposited : 1;  /* a table that no entry points at yet: see huge/huge_pmd.c */
    bool buddy : 1;      /* it starts a free block, whose order is its `index` */
    bool low : 1;        /* it counts against low memory */
    bool direct : 1;     /* `pte` names the one mapper, and no chain */

    int32_t refcount; /* its mappers, and its cache if it is in one */
    int32_t holds;    /* disk requests and tasks at work on it, which keep the frame */
    int32_t mapcount; /* entries that point at it; below 0, a tag: see mm/nozero.c */
    uint32_t value;   /* one number stands for the 4096 bytes of contents */

    uint32_t swap_slot; /* while it is in the swap cache */

    /* With `index`, the way back to those entries: see rmap/. */
    union {
        void *mapping;             /* whichever of these it is */
        struct anon_vma *anon_vma; /* FRAME_ANON */
        struct anonmm *anonmm;     /* FRAME_ANON, in that design */
        struct file *file;         /* FRAME_FILE */
        struct slab *slab;         /* FRAME_SLAB */
        const struct name *name;   /* FRAME_DRIVER; `index` is its block's order */
        struct mm_struct *mm; /* FRAME_TABLE; `index` is the first page that it maps */
    };
    union {
        struct pte_chain *chain;
        uint32_t direct;
        uint32_t tally;    /* in a huge page's first two frames: see huge/huge_page.c */
        struct lock *lock; /* FRAME_TABLE, at the last level: guards its PTEs */
    } pte;                 /* the first two: see rmap/pte_chain.c */
    union {
        struct list_head lru; /* FRAME_ANON and FRAME_FILE; and a free block's first */
        unsigned char *table; /* FRAME_TABLE: the entries, which do need every byte */
        struct page *next;    /* otherwise: the next frame of its list */
    };
    pgoff_t index;
};

#define PAGE_WAIT_QUEUES 256

/* A block of order n has 2^n frames. */
#define MAX_ORDER 10

struct free_area {
    struct list_head free_list;
    uint32_t nr_free;
};

struct zone {
    pfn_t frames;
    pfn_t first_unused;     /* this frame and all above it were never handed out */
    struct page *free_list; /* the stack */
    struct free_area free_area[MAX_ORDER + 1]; /* or else, see buddy.c */
    uint32_t fail_nth; /* the nth allocation from now fails; 0 for none */

    uint32_t pages_min, pages_low, pages_high; /* the watermarks */
    uint32_t low_frames; /* what is left of low memory once struct pages have theirs */
    bool all_unreclaimable; /* kswapd gave up, and nothing was freed since */

    struct lock *lru_lock;

    /* A queue for each page would make struct page larger, so pages share these. */
    struct list_head page_waiters[PAGE_WAIT_QUEUES];
};

/* One frame of zeros, mapped read-only wherever a page is read before it is written. */
#define ZERO_PFN 0

void zone_init(pfn_t frames);

/* Whether that many can be taken and still leave `mark` free. */
bool zone_watermark_ok(uint64_t frames, uint32_t mark);
/* Whether a frame can be had without reclaiming. Wakes kswapd if few are left. */
bool frame_available(void);

struct mem_cgroup;

/* Whether a frame can be had, and charged to that group, without reclaiming. */
bool room_for_page(const struct mem_cgroup *memcg);

/*
 * Returns a frame with one reference and its old contents, or NULL. It may reclaim, and
 * so sleep, unless the task holds a spinlock: then it takes from the reserves.
 */
struct page *alloc_page(enum frame_use use, struct mem_cgroup *memcg);
/* The same, but first it tells the frame's owner tag, which every allocation erases. */
struct page *alloc_page_uidkeep(enum frame_use use, struct mem_cgroup *memcg,
                                uint32_t *owner);
/* The same, for what the kernel must always be able to address. */
struct page *alloc_low_page(enum frame_use use, struct mem_cgroup *memcg);
/* Takes that much low memory for each frame of RAM, for good. */
void reserve_per_frame(uint32_t bytes);
/* For a caller that has just seen room_for_page(). It never sleeps. */
struct page *alloc_page_nowait(enum frame_use use, struct mem_cgroup *memcg);

/* 2^order frames in a row, each with one reference; or NULL. It never reclaims. */
struct page *alloc_pages(enum frame_use use, struct mem_cgroup *memcg, int order);
/* Frees such a block, to none of whose frames anything may refer. */
noinline void free_pages(struct page *first, int order);

/* Drops a reference. Returns true if that freed the frame. */
bool put_page(struct page *page);
/* Drops a hold, and frees the frame if its page went away meanwhile. */
void release_page(struct page *page);

/* Whether a `fail` line or a test has asked for this allocation to fail. */
bool should_fail_alloc(void);

static inline bool page_mapped(const struct page *page)
{
    return page->mapcount > 0;
}

static inline int32_t page_mapcount(const struct page *page)
{
    return page_mapped(page) ? page->mapcount : 0;
}

/* A frame with no mappers has no use for its count, so that can hold -1 - uid. */
#define NO_OWNER UINT32_MAX

static inline uint32_t page_owner(const struct page *page)
{
    return page->mapcount < 0 ? (uint32_t)(-1 - page->mapcount) : NO_OWNER;
}

/* A uid too large for the field leaves no tag, which is always safe. */
static inline void set_page_owner(struct page *page, uint32_t uid)
{
    BUG_ON(page_mapped(page));
    page->mapcount = uid <= INT32_MAX ? -1 - (int32_t)uid : 0;
}

static inline void get_page(struct page *page)
{
    page->refcount++;
}

static inline void hold_page(struct page *page)
{
    page->holds++;
}

static inline bool page_is_free(const struct page *page)
{
    return page->refcount == 0 && page->holds == 0 && !page->compound;
}

/* Its last PTE and its cache have let go, and only a hold keeps the frame. */
static inline bool page_is_gone(const struct page *page)
{
    return page->refcount == 0;
}
