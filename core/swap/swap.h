/* Swap: room on disk for pages that have no file to go back to. Slot 0 means "none". */
#pragma once

#include "frames/page.h"

struct swap_slot {
    uint32_t count;    /* entries, or shared pages, that name this slot */
    uint32_t value;    /* the contents on disk */
    struct page *page; /* the swap cache: a frame that holds the same page */
    uint32_t next_free;
};

struct swap_info {
    struct swap_slot *slots;
    uint32_t capacity, last_used, first_free;
};

/* Writes a value to a new slot, named once. Returns 0 if swap is full. */
uint32_t swap_store(uint32_t value);
uint32_t swap_read(uint32_t slot);
/* What the page holds, without reading the disk. */
uint32_t swap_peek(uint32_t slot);

void swap_duplicate(uint32_t slot);
void swap_free(uint32_t slot);
/* The same, and also frees a cached page that nobody can now reach. */
void free_swap_and_cache(uint32_t slot);

/* Gives an anonymous page a slot, unless it has one. False if swap is full. */
bool add_to_swap(struct page *page);
/* Finds the slot's page in the swap cache, or reads it there and sets `major`. */
struct page *read_swap_cache(uint32_t slot, bool *major);
/* Takes a page out of the swap cache, if no entry names its slot. */
void try_to_free_swap(struct page *page);
/* Drops a mapper's reference, and the swap cache's too if that was all that kept the
 * page. */
void free_page_and_swap_cache(struct page *page);
/* Writes an unmapped page to its slot if it is dirty, and frees it. */
void swap_evict(struct page *page);
