/* Physical memory: one struct page describes each 4 KiB frame of RAM. */
#pragma once

#include "lib/types.h"

enum frame_use { FRAME_ZERO, FRAME_ANON, FRAME_FILE, FRAME_TABLE, FRAME_SLAB };

struct page {
    uint8_t use;    /* an enum frame_use; a free frame remembers its last */
    bool exclusive; /* PageAnonExclusive: known not to be shared with anyone */

    bool dirty; /* the copy on disk, if there is one, is out of date */

    int32_t refcount; /* reasons to keep the frame; 0 when it is free */
    int32_t mapcount; /* page-table entries that point at it */
    uint32_t value;   /* one number stands for the 4096 bytes of contents */

    uint32_t swap_slot; /* while it is in the swap cache */

    /* With `index`, the way back to those entries: see rmap/. */
    union {
        struct anon_vma *anon_vma; /* FRAME_ANON */
        struct file *file;         /* FRAME_FILE */
    };
    union {
        unsigned char *table; /* FRAME_TABLE: the entries, which do need every byte */
        struct page *next;    /* otherwise: the next frame of its list */
    };
    pgoff_t index;
};

struct zone {
    pfn_t frames;
    pfn_t first_unused; /* this frame and all above it were never handed out */
    struct page *free_list;
    uint32_t fail_nth; /* for tests: the nth allocation from now fails; 0 for none */
};

/* One frame of zeros, mapped read-only wherever a page is read before it is written. */
#define ZERO_PFN 0

void zone_init(pfn_t frames);

/* Returns a frame with one reference and its old contents, or NULL. */
struct page *alloc_page(enum frame_use use);
/* Drops a reference. Returns true if that freed the frame. */
bool put_page(struct page *page);

/* Whether a test has asked for this allocation to fail. */
bool should_fail_alloc(void);

static inline void get_page(struct page *page)
{
    page->refcount++;
}
