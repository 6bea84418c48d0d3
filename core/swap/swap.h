/* Swap: room on disk for pages that have no file to go back to. Slot 0 means "none". */
#pragma once

#include "frames/page.h"

struct vm_fault;

struct swap_slot {
    uint32_t count;           /* entries, or shared pages, that name this slot */
    uint32_t value;           /* the contents on disk */
    struct page *page;        /* the swap cache: a frame that holds the same page */
    struct shadow *shadow;    /* what that left when it was evicted, if anything */
    struct mem_cgroup *memcg; /* which it was charged to, and will be again */
    /* For the picture: the PTE that named it last. */
    uint32_t pid;
    vaddr_t address;
};

struct swap_info {
    struct swap_slot *slots;
    uint32_t capacity;
    uint32_t last_used;  /* no higher slot was ever handed out */
    uint32_t cursor;     /* the slot handed out last */
    uint32_t cluster_nr; /* slots to hand out before looking for a new cluster */
    uint32_t inuse;
};

/* swapfile.c */

uint32_t total_swap(void);
uint32_t nr_free_swap(void);
/* More than half is in use, so slots are no longer kept for pages that are in RAM. */
bool vm_swap_full(void);
struct swap_slot *swap_slot(uint32_t slot);
/* Any number may be asked about. */
bool swap_slot_is_used(uint32_t slot);
/* Returns a slot for `page` to cache, or 0 if swap is full. */
uint32_t get_swap_slot(struct page *page);
/* The slot's page has left the swap cache. */
void swapcache_free(uint32_t slot);
void swap_duplicate(uint32_t slot);
void swap_free(uint32_t slot);
/* What the page holds, without reading the disk. */
uint32_t swap_peek(uint32_t slot);

/* swap_state.c */

/* Gives an anonymous page a slot, unless it has one. False if swap is full. */
bool add_to_swap(struct page *page);
void delete_from_swap_cache(struct page *page);
void swap_writepage(struct page *page);
/* The largest window of readahead: a power of two. */
uint32_t max_swap_window(void);
/* Starts to read a slot, if it is used and not cached. False if there is no room. */
bool read_swap_cache_async(uint32_t slot, bool ahead);
/*
 * Finds or reads the slot's page, and holds it. NULL if the slot was freed meanwhile.
 * `vmf` is NULL for shared memory.
 */
enum status read_swap_cache(uint32_t slot, const struct vm_fault *vmf,
                            struct page **page);
/* Takes a page out of the swap cache, if no entry names its slot. */
void try_to_free_swap(struct page *page);
/* swap_free(), which also frees a cached page that nobody can now reach. */
void free_swap_and_cache(uint32_t slot);
/* Drops a mapper's reference, and the swap cache's if that alone kept the page. */
void free_page_and_swap_cache(struct page *page);
