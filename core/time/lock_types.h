/* What a lock is made of. lock.c explains the model. */
#pragma once

#include "lib/list.h"

struct sched_entity;

/* In the order in which a task may take them. A page's own comes before i_mmap. */
enum lock_class {
    LOCK_MMAP_SEM,
    LOCK_INODE,
    LOCK_I_MMAP,
    LOCK_ANON_VMA,
    LOCK_ANONMM,
    LOCK_PAGE_TABLE,
    LOCK_PTE_CHAIN,
    LOCK_LRU,
    NR_LOCK_CLASSES
};

struct lock_stat {
    uint64_t acquisitions, contentions, wait_ns, hold_ns;
};

/* It lives apart from what it protects, which may be freed before it is released. */
struct lock {
    enum lock_class class;
    bool sleeps;       /* a semaphore, whose waiters give up their CPUs */
    const char *owner; /* the name of its process or file, or "" */
    uint32_t object;   /* the id of its anon_vma, or 0 */
    uint32_t serial, refs;

    uint32_t holders;            /* one writer, or any number of readers */
    bool shared;                 /* they are readers */
    struct sched_entity *holder; /* the last of them to arrive, while it is there */
    struct list_head waiters;
    uint64_t held_since;

    struct lock_stat stat;
    struct list_head registry;
};

/*
 * How closely a use of a lock follows the clock. Stopping a task costs the host time,
 * so it is saved for uses that other CPUs are likely to run into. Every use waits if
 * the lock is held, and keeps others out.
 */
enum pace {
    PACE_BRIEF,    /* the task does not stop to release it */
    PACE_QUIET,    /* it stops only to let a waiter in, or in a race */
    PACE_PUNCTUAL, /* it also catches up before taking it */
    PACE_TIMED,    /* and before releasing it */
};

/* Two address spaces, a file, an anon_vma, two page tables and a pte_chain. */
#define MAX_HELD_LOCKS 7

struct holding {
    struct lock *lock;
    enum pace pace;
};

struct locks {
    struct list_head all; /* those in use, and dead ones that were ever contended */
    uint32_t last_serial;
    struct lock_stat totals[NR_LOCK_CLASSES];
};
