/*
 * An operation runs as straight-line C, in no time at all, and leaves a record of what
 * it would have cost:
 *
 *     | user 20 | system 1380, then submit a read | then wait for that page |
 *
 * The scheduler plays that record afterwards. So kernel code never stops in its middle,
 * and yet tasks queue for CPUs and for the disk in the right order.
 */
#include <string.h>

#include "machine.h"

void free_segments(struct sched_entity *se)
{
    if (se->capacity)
        arena_free(se->segments, se->capacity * sizeof(struct segment));
}

static noinline void grow_segments(struct sched_entity *se)
{
    uint32_t capacity = MAX(se->capacity * 2, 4);
    struct segment *segments = arena_alloc(capacity * sizeof(struct segment));

    if (se->segments)
        memcpy(segments, se->segments, se->recorded * sizeof(struct segment));
    free_segments(se);
    se->segments = segments;
    se->capacity = capacity;
}

/* Returns a last segment in that mode, with nothing yet to do after its work. */
static inline struct segment *open_segment(enum cpu_mode mode)
{
    struct sched_entity *se = current;
    struct segment *last = se->recorded ? &se->segments[se->recorded - 1] : NULL;

    if (last && last->mode == mode && !last->then)
        return last;
    if (se->recorded == se->capacity)
        grow_segments(se);
    se->segments[se->recorded] = (struct segment){.mode = mode};
    return &se->segments[se->recorded++];
}

void end_segments(void)
{
    struct scheduler *sched = &machine->sched;

    if (sched->charged > sched->recorded)
        open_segment(MODE_SYSTEM)->ns += sched->charged - sched->recorded;
    sched->recorded = sched->charged;
}

void charge_user(uint64_t ns)
{
    end_segments();
    open_segment(MODE_USER)->ns += ns;
    machine->sched.charged += ns;
    machine->sched.recorded = machine->sched.charged;
}

void sched_then(void (*then)(void *object), void *object)
{
    end_segments();
    struct segment *segment = open_segment(MODE_SYSTEM);

    segment->then = then;
    segment->object = object;
}

static void sleep_until_woken(void *unused)
{
    (void)unused;
    sleep_on(NULL, /*for_io=*/false);
}

void schedule(void)
{
    sched_then(sleep_until_woken, NULL);
}

static void sleep_until_alarm(void *object)
{
    struct sched_entity *se = object;

    add_timer(&se->alarm, se->timeout_ns);
    sleep_on(NULL, /*for_io=*/false);
}

void schedule_timeout(uint64_t ns)
{
    current->timeout_ns = ns;
    sched_then(sleep_until_alarm, current);
}

static void wake_up_object(void *object)
{
    wake_up_process(object);
}

void schedule_wake_up(struct sched_entity *se)
{
    sched_then(wake_up_object, se);
}
