/* A process's own loads and stores, which go through the MMU. */
#pragma once

#include "frames/page.h"

/* Each uses the running address space, takes any page faults, and may be RETRY. */

/* A read or a fetch. Gives the frame that it reached. */
enum status user_load(vaddr_t address, enum access access, struct page **page);
enum status user_write(vaddr_t address, uint32_t value);
/* A write of the number that is already there. */
enum status user_touch(vaddr_t address);
