/* The one word of the MIPS format that the hardware defines. */
#pragma once

#include "mmu/pgtable.h"

/* What the refill handler writes to the TLB for an entry. */
uint32_t mips_entry_lo(pte_t pte);
