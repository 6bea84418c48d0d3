/*
 * The textbook's experiment: so many frames, a string of page numbers, and a count of
 * the misses. Its policies are in the files here, and touch nothing else in the
 * machine. One more is Linux itself (linux.c).
 */
#include "machine.h"
#include "reclaim/reclaim.h"
#include "task/task.h"
#include "trace/trace.h"

/* The references in one operation, between which a run can be cancelled. */
#define BATCH 1024

static const struct policy *const policies[] = {
    [POLICY_FIFO] = &fifo_policy,
    [POLICY_LRU] = &lru_policy,
    [POLICY_CLOCK] = &clock_policy,
    [POLICY_OPT] = &opt_policy,
    [POLICY_LINUX] = NULL,
    [POLICY_MRU] = &mru_policy,
    [POLICY_LIFO] = &lifo_policy,
    [POLICY_LFU] = &lfu_policy,
    [POLICY_SECOND_CHANCE] = &second_chance_policy,
    [POLICY_RANDOM] = &random_policy,
    [POLICY_WORKING_SET] = &working_set_policy,
};

struct replay *latest_replay(void)
{
    return &machine->replays.latest[machine->replays.count % NOTED_REPLAYS];
}

void set_references(const struct references *string)
{
    struct replays *replays = &machine->replays;

    if (replays->next_use)
        arena_free(replays->next_use,
                   (size_t)replays->string->count * sizeof(uint32_t));
    replays->next_use = NULL;
    replays->string = string;
}

/* One block holds the ranks, slot_of, page_in and the `links`. */
static size_t slots_bytes(const struct slots *slots)
{
    size_t words = slots->pages + (1 + ARRAY_SIZE(slots->links)) * slots->frames;

    return slots->frames * sizeof(uint64_t) + words * sizeof(uint32_t);
}

static noinline void empty_slots(enum policy_id policy, uint32_t frames, uint64_t seed)
{
    struct replays *replays = &machine->replays;
    struct slots *slots = &replays->slots;
    uint32_t pages = (uint32_t)replays->string->pages;

    if (slots->rank)
        arena_free(slots->rank, slots_bytes(slots));
    *slots =
        (struct slots){.frames = MIN(frames, pages), .pages = pages, .random = seed};
    slots->rank = arena_alloc(slots_bytes(slots));
    slots->slot_of = (uint32_t *)(slots->rank + slots->frames);
    memset(slots->slot_of, 0xff, pages * sizeof(uint32_t)); /* NO_SLOT in each */
    slots->page_in = slots->slot_of + pages;
    for (size_t i = 0; i < ARRAY_SIZE(slots->links); i++)
        slots->links[i] = slots->page_in + (i + 1) * slots->frames;
    if (policy == POLICY_OPT && !replays->next_use)
        find_next_uses(replays);
}

enum status begin_replay(struct task_struct *task, enum policy_id policy,
                         uint32_t frames, bool mapped)
{
    struct replays *replays = &machine->replays;

    if (frames == 0)
        return refuse(EINVAL, WHY_NO_FRAMES_GIVEN);
    linux_end(task);
    replays->count++;
    *latest_replay() = (struct replay){replays->string, policy, mapped, replays->count,
                                       .frames = frames};
    machine->counters.replay_misses = 0;
    replays->missing = false;
    empty_slots(policy, frames, machine->settings.seed);
    TRACE(replay, task->mm);
    return policy == POLICY_LINUX ? linux_begin(task, latest_replay()) : OK;
}

/* Finds a slot for a page that has missed. */
static inline uint32_t load_page(const struct policy *policy, struct slots *slots,
                                 uint32_t page, uint32_t now)
{
    bool full = slots->used == slots->frames;
    uint32_t slot = full ? policy->victim(slots, now) : slots->used++;

    if (full)
        slots->slot_of[slots->page_in[slot]] = NO_SLOT;
    slots->slot_of[page] = slot;
    slots->page_in[slot] = page;
    slots->links[SETTLED][slot] = !policy->use;
    return slot;
}

/* Returns true for a hit. */
static noinline bool textbook_reference(const struct policy *policy,
                                        struct slots *slots, uint32_t page,
                                        uint32_t now)
{
    uint32_t slot = slots->slot_of[page];
    bool hit = slot != NO_SLOT;
    bool expired =
        hit && policy->keeps_only_marked && !policy->marked(slots, slot, now - 1);

    if (!hit)
        slot = load_page(policy, slots, page, now);
    if (policy->use)
        policy->use(slots, slot, now, hit);
    return hit && !expired;
}

/* Sets `hit`, unless it fails. */
static enum status linux_turn(struct task_struct *task, const struct replay *replay,
                              uint32_t page, bool *hit)
{
    struct replays *replays = &machine->replays;
    /* Linux takes the same page twice in a row for one use, so nothing need be done. */
    bool again = replay->done > 0 && replay->string->each[replay->done - 1] == page;
    enum status status = again ? OK : linux_reference(task, replay, page);

    if (status || again)
        return status;
    *hit = !replays->missing;
    replays->missing = false;
    return OK;
}

enum status continue_replay(struct task_struct *task)
{
    TRACE_CALL();
    struct replay *replay = latest_replay();
    uint32_t count = (uint32_t)replay->string->count;
    uint32_t end = MIN(replay->done + BATCH, count);
    bool noted = replay_is_noted(replay);
    const struct policy *policy = policies[replay->policy];
    struct slots *slots = &machine->replays.slots;

    while (replay->done < end) {
        uint32_t page = replay->string->each[replay->done];
        bool hit = true;
        enum status status = OK;

        if (policy)
            hit = textbook_reference(policy, slots, page, replay->done);
        else
            status = linux_turn(task, replay, page, &hit);
        if (status)
            return status;
        if (noted)
            note_column(replay, policy, page, hit);
        replay->done++;
        if (!hit)
            replay->misses++;
        machine->counters.replay_misses = replay->misses;
        TRACE(reference, task->mm, page, hit);
    }
    return OK;
}

const struct policy *begin_trial(enum policy_id policy, uint32_t frames, uint32_t seed)
{
    empty_slots(policy, frames, seed);
    return policies[policy];
}

uint32_t continue_trial(const struct policy *policy, uint32_t from, uint32_t to)
{
    struct slots *slots = &machine->replays.slots;
    const uint32_t *each = machine->replays.string->each;
    const uint32_t *slot_of = slots->slot_of, *settled = slots->links[SETTLED];
    uint32_t misses = 0;

    for (uint32_t now = from; now < to; now++) {
        uint32_t slot = slot_of[each[now]];
        bool hit = slot != NO_SLOT;

        if (hit && settled[slot])
            continue;
        if (!hit) {
            misses++;
            slot = load_page(policy, slots, each[now], now);
        }
        if (policy->use)
            policy->use(slots, slot, now, hit);
    }
    return misses;
}
