/* Spinlocks and reader-writer semaphores. lock.c explains the model. */
#pragma once

#include "lib/list.h"

struct sched_entity;

/* In the order in which a task may take them. */
enum lock_class {
    LOCK_MMAP_SEM,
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

struct locks {
    struct list_head all; /* those in use, and dead ones that were ever contended */
    uint32_t last_serial;
    uint32_t recording; /* a bit for each class that the present operation holds */
    struct lock_stat totals[NR_LOCK_CLASSES];
};

/* Returns it with one reference. */
struct lock *lock_create(enum lock_class class, bool sleeps, const char *owner,
                         uint32_t object);
struct lock *lock_get(struct lock *lock);
void lock_put(struct lock *lock);

/* Each records a segment. On a spinlock, readers exclude each other too. */
void lock_write(struct lock *lock);
void lock_read(struct lock *lock);
void lock_release(struct lock *lock);

/* Whether it was held as this operation began, which is all a trylock can know. */
static inline bool lock_is_held(const struct lock *lock)
{
    return lock->holders > 0;
}

/* For a moment's use in a long loop: waits if it is held, but keeps nobody out. */
void lock_briefly(struct lock *lock);
/* Counts a use that did not have to wait, and records nothing. */
void lock_count(struct lock *lock);
