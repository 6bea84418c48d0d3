/* Replaying a string of page references against a policy for choosing a victim. */
#pragma once

#include "lib/types.h"

struct file;
struct task_struct;

enum policy_id {
    POLICY_FIFO,
    POLICY_LRU,
    POLICY_CLOCK,
    POLICY_OPT,
    POLICY_LINUX,
    POLICY_MRU,
    POLICY_LIFO,
    POLICY_LFU,
    POLICY_SECOND_CHANCE,
    POLICY_RANDOM,
    POLICY_WORKING_SET
};

/* A replay this small is noted step by step, for the textbook's table. */
enum noted { NOTED_FRAMES = 16, NOTED_REFERENCES = 100, NOTED_REPLAYS = 2 };

#define NO_SLOT UINT32_MAX

/* As it lies in the compiled scenario. Pages are numbered from 0 to below `pages`. */
struct references {
    int64_t count, pages;
    uint32_t each[];
};

/* After one reference. A "slot" is one of the replay's frames, counted from 0. */
struct column {
    uint8_t slot, hand;
    bool hit;
    uint16_t marks; /* a bit a slot: see `marked` below. For Linux, the active list */
};

struct replay {
    const struct references *string;
    enum policy_id policy;
    bool mapped;
    uint32_t serial, frames;
    uint32_t done, misses;
    struct column columns[NOTED_REFERENCES];
};

static inline bool replay_is_noted(const struct replay *replay)
{
    return replay->frames <= NOTED_FRAMES && replay->string->count <= NOTED_REFERENCES;
}

/* This link is true if a hit would change nothing, so that a trial may pass it by. */
enum { SETTLED = 3 };

/* What the textbook's policies keep. Each has its own use for `links` and `hand`. */
struct slots {
    uint32_t frames, used, pages;
    uint32_t *slot_of; /* by page */
    uint32_t *page_in; /* by slot */
    uint32_t *links[4];
    uint64_t *rank; /* by slot: see ranks.c */
    uint32_t hand;
    uint32_t last_eviction; /* the optimum has ranked the references before it */
    uint64_t random;
};

struct replays {
    const struct references *string;
    uint32_t *next_use; /* for each reference, once the optimum has needed it */
    uint32_t count;
    struct replay latest[NOTED_REPLAYS]; /* a ring */
    struct slots slots;

    /* Linux's pages are those of a file. */
    struct file *file;
    vaddr_t address;
    bool missing; /* the present reference has been counted as a miss */
};

struct policy {
    /* The page in `slot` is being used at reference `now`. It may have just come in. */
    void (*use)(struct slots *slots, uint32_t slot, uint32_t now, bool hit);
    /* Reference `now` has missed, and every slot is full. Returns the one to empty. */
    uint32_t (*victim)(struct slots *slots, uint32_t now);
    /* For the table: the slot's use bit, or whether its page is in the working set. */
    bool (*marked)(const struct slots *slots, uint32_t slot, uint32_t now);
    bool keeps_only_marked; /* a page that has lost its mark counts as gone */
};

extern const struct policy fifo_policy, lru_policy, clock_policy, opt_policy,
    mru_policy, lifo_policy, lfu_policy, second_chance_policy, random_policy,
    working_set_policy;

/* replay.c */

void set_references(const struct references *string);
noinline enum status begin_replay(struct task_struct *task, enum policy_id policy,
                                  uint32_t frames, bool mapped);
/* Takes some more references, as one operation. */
noinline enum status continue_replay(struct task_struct *task);
struct replay *latest_replay(void);

/*
 * A trial is a replay that only counts: it takes no steps, and no modelled time. The
 * host makes one between operations, of the latest references. It calls begin_...(),
 * and then continue_...() for each stretch [from, to) in turn, which returns its
 * misses.
 */

/* replay.c: with one of the textbook's policies that has a fixed number of frames. */
const struct policy *begin_trial(enum policy_id policy, uint32_t frames, uint32_t seed);
uint32_t continue_trial(const struct policy *policy, uint32_t from, uint32_t to);

/* two_lists.c: with Linux's. */
struct two_lists *begin_two_lists(uint32_t frames, bool mapped, bool is_6_1);
uint32_t continue_two_lists(struct two_lists *lists, uint32_t from, uint32_t to);

/* distances.c: with LRU at every size. Only the end gives misses, by frames - 1. */
struct distances *begin_distances(void);
void continue_distances(struct distances *tree, uint32_t from, uint32_t to);
const uint32_t *end_distances(struct distances *tree);

/* table.c: notes the state after a reference, which must not yet be counted as done. */
void note_column(struct replay *replay, const struct policy *policy, uint32_t page,
                 bool hit);

/* ranks.c: for a policy that evicts the page with the lowest rank. */

void set_rank(struct slots *slots, uint32_t slot, uint64_t rank);
uint32_t lowest_ranked(struct slots *slots);

/* opt.c */

void find_next_uses(struct replays *replays);

/* linux.c */

enum status linux_begin(struct task_struct *task, const struct replay *replay);
/* Sets `missing` if the page had to be brought in. */
enum status linux_reference(struct task_struct *task, const struct replay *replay,
                            uint32_t page);
/* Drops the pages of the last replay. */
void linux_end(const struct task_struct *task);
