/* A block of a pte_chain. pte_chain.c explains them. */
#pragma once

#include "rmap/rmap.h"

/* Names one entry: the frame of its table, and its place there. */
typedef uint32_t pte_addr_t;

struct pte_chain {
    struct pte_chain *next; /* an older block, which is full */
    pte_addr_t ptes[];      /* oldest first */
};

/* The slots in one block. */
uint32_t pte_chain_slots(void);
