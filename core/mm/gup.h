/* The kernel's own way to a process's pages. */
#pragma once

#include "mm/mm_types.h"

struct page;

/* Both need mmap_sem, and may sleep. */

/* Faults the page in if need be, whatever its VMA permits. */
enum status get_user_page(struct mm_struct *mm, vaddr_t address, bool write,
                          struct page **page);

/* Brings in all of [start, end) that is mapped. A kill is never ignored. */
enum status mm_populate(struct mm_struct *mm, vaddr_t start, vaddr_t end,
                        bool ignore_errors);
