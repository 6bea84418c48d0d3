/* The lock that each page has. page_lock.c explains it. */
#pragma once

#include "machine.h"
#include "trace/trace.h"

/* The caller must hold the page in each of these, so that its frame is not reused. */

bool trylock_page(struct page *page);
void wait_and_lock_page(struct page *page);
#define lock_page(page) FROM_HERE(wait_and_lock_page(page))
void unlock_page(struct page *page);

/* Sleeps until the disk has filled the page. If a signal comes first, releases it. */
enum status wait_on_page_read(struct page *page);
