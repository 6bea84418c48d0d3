/* Free frames in blocks of a power of two. */
#pragma once

#include "frames/page.h"

void buddy_init(struct zone *zone);
/* Takes a block off the free lists. NULL if none is that large. */
noinline struct page *rmqueue(struct zone *zone, int order);
noinline void free_one_page(struct zone *zone, struct page *page, int order);
/* The free blocks of that order, with those in RAM that has never been used. */
uint32_t nr_free_blocks(const struct zone *zone, int order);
