/* One process's place in its family. anonmm.c explains it. */
#pragma once

#include "rmap/rmap.h"

struct anonmm {
    uint32_t count; /* its process, its pages and, for a head, the other members */
    struct mm_struct *mm; /* NULL once that has gone */
    struct anonmm *head;  /* the family's first member */
    struct lock *lock;    /* the head's, which they all share */
    struct list_head family;
    int32_t moves; /* in a head: the members that are inside mremap */
};
