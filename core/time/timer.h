/* Things that are due at a known moment of modelled time. */
#pragma once

#include "lib/rbtree.h"

#define NSEC_PER_MSEC 1000000ULL
#define NSEC_PER_SEC 1000000000ULL

struct timer {
    struct rb_node rb;
    uint64_t expires;
    bool pending;
    void (*function)(struct timer *timer);
};

struct timers {
    struct rb_root tree;
    struct timer *first; /* the next to expire, or NULL */
};

/* Timers that expire together fire in the order in which they were added. */
void add_timer(struct timer *timer, uint64_t delay_ns);
/* Does nothing if it is not pending. */
void del_timer(struct timer *timer);
