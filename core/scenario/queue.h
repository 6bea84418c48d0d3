/* A scenario's queues of mappings, for programs with too many to name one by one. */
#pragma once

#include "lib/rbtree.h"
#include "scenario/program.h"

struct queued {
    vaddr_t start;
    uint64_t length;
};

struct queue {
    struct rb_root chunks; /* oldest first */
    uint32_t length;
};

struct queues {
    struct queue each[MAX_QUEUES];
    uint32_t total;
};

void queue_push(struct queues *queues, struct queue *queue, struct queued mapping);
/* Removes the entry that has `index` older ones. There must be such an entry. */
struct queued queue_take(struct queues *queues, struct queue *queue, uint32_t index);
