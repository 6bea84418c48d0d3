/* The kernel's own way to a process's pages. */
#pragma once

#include "mm/mm_types.h"

struct page;

/* Faults the page in if need be, whatever its VMA permits. May be RETRY. */
enum status get_user_page(struct mm_struct *mm, vaddr_t address, bool write,
                          struct page **page);

/* Has the current system call bring in [start, end) before it returns. */
void mm_populate(vaddr_t start, vaddr_t end, bool ignore_errors);
bool populate_pending(void);
/* Does one page of that, and says which. An error cancels the rest. May be RETRY. */
enum status populate_next_page(struct mm_struct *mm, vaddr_t *address);
void cancel_populate(void);
