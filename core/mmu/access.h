/* A process's own loads and stores, which go through the MMU. */
#pragma once

#include "mmu/arch.h"

/* Each uses the running address space, and gives the frame that the access reached. */

/* The hardware's part, which never stops. NULL, with `fault` filled in, if it faults.
 */
struct page *cpu_access(struct fault *fault);

/* After that: takes the fault, and tries again until the access works or is refused. */
enum status take_page_fault(struct fault *fault, struct page **page);

/* Or a shortcut for that, which never stops. NULL if the fault needs the long way. */
struct page *take_quick_fault(struct fault *fault);

/* The access and its fault, for a task that is in the kernel already. */
enum status user_access(vaddr_t address, enum access access, struct page **page);

/* The access itself. With no `value`, a write stores the number that it finds. */
void complete_access(vaddr_t address, enum access access, struct page *page,
                     const uint32_t *value);
