/* The names that a scenario gives to processes and mappings. */
#pragma once

#include "lib/list.h"
#include "scenario/program.h"

/* What became of the last process to bear a name. */
enum fate { FATE_UNUSED, FATE_ALIVE, FATE_EXITED, FATE_NEVER_BORN, FATE_KILLED };

struct name {
    char text[MAX_WORD_BYTES + 1];
    enum fate fate;
    uint32_t line;            /* where that happened */
    struct task_struct *task; /* while it is alive */
    struct list_head threads; /* a ring of the names that share that process */
    struct runner *runner;    /* its lines in the present parallel block */
    struct file *file;        /* the file of this name, if there is one */
    struct mem_cgroup *memcg; /* and likewise the cgroup */
    struct page *block;       /* and the frames that `alloc_pages` gave it */
    struct name *next;        /* in its hash bucket */
    uint32_t hash;
};

struct names {
    struct name **buckets;
    uint32_t count, capacity;
};

/* Returns the one struct for this text, or NULL if there are too many. */
struct name *intern_name(struct names *names, const char *text);

/* A process's name for some addresses. Like a pointer, it outlives the mapping. */
struct label {
    const struct name *name;
    uint32_t serial; /* later labels have higher ones */
    vaddr_t start;
    uint64_t length;
    vaddr_t block; /* if malloc gave it: the pointer, which lies in the first page */
    bool in_heap;  /* its pages go by the heap's name */
};

struct labels {
    struct label *slots;
    uint32_t count, capacity, last_serial;
};

const struct label *label_find(const struct labels *labels, const struct name *name);
/* The newest label that covers `address`, or NULL. */
const struct label *label_at(const struct labels *labels, vaddr_t address);
void label_set(struct labels *labels, const struct name *name, vaddr_t start,
               uint64_t length);
/* Names the pages that a block of malloc's lies in. */
void label_block(struct labels *labels, const struct name *name, vaddr_t block,
                 uint64_t bytes, bool in_heap);
void labels_copy(struct labels *to, const struct labels *from);
void labels_free(struct labels *labels);
