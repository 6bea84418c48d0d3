/*
 * A parallel block is gone through twice. First the main strand deals its lines out as
 * jobs, each to the strand of the process that it names:
 *
 *     parallel                       a: job, job
 *       a: write x          -->      b: job
 *       repeat 1000
 *         b: read y                  A loop that is all one process's is one job.
 *       end
 *       a: exit
 *     end
 *
 * Then all the strands wake, and the main one sleeps until the last has finished.
 */
#include <string.h>

#include "machine.h"

struct job {
    struct list_head queue;
    uint32_t pc, count;
    int64_t variables[]; /* as they were when it was dealt */
};

static size_t job_size(uint32_t variables)
{
    return sizeof(struct job) + variables * sizeof(int64_t);
}

static struct strand *strand_of(struct name *owner)
{
    struct scenario *s = &machine->scenario;

    if (owner->strand)
        return owner->strand;
    owner->strand = arena_alloc(sizeof(struct strand));
    /* Numbers of its own keep its work the same however the strands interleave. */
    strand_init(owner->strand, next_random(&s->main));
    owner->strand->owner = owner;
    list_add_tail(&owner->strand->sibling, &s->strands);
    return owner->strand;
}

bool dispatch_job(struct name *owner, uint32_t variables)
{
    struct scenario *s = &machine->scenario;

    if (s->jobs++ == MAX_JOBS)
        return false;
    struct job *job = arena_alloc(job_size(variables));

    job->pc = s->main.pc;
    job->count = variables;
    memcpy(job->variables, s->main.variables, variables * sizeof(int64_t));
    list_add_tail(&job->queue, &strand_of(owner)->jobs);
    return true;
}

bool next_job(struct strand *strand)
{
    struct scenario *s = &machine->scenario;
    struct job *job = list_first_entry(&strand->jobs, struct job, queue);

    if (!job) {
        strand->se.exited = true;
        schedule();
        if (--s->unfinished == 0)
            wake_up_process(&s->main.se);
        return true;
    }
    strand->pc = job->pc;
    memcpy(strand->variables, job->variables, job->count * sizeof(int64_t));
    list_del(&job->queue);
    arena_free(job, job_size(job->count));
    return false;
}

void abandon_jobs(struct strand *strand)
{
    drop_unfinished_work();
    strand->command.running = false;
    while (!next_job(strand))
        continue;
}

void free_strands(void)
{
    struct scenario *s = &machine->scenario;

    del_timer(&s->deadline);
    s->time_is_up = false;
    while (!list_empty(&s->strands)) {
        struct strand *strand = list_first_entry(&s->strands, struct strand, sibling);

        list_del(&strand->sibling);
        strand->owner->strand = NULL;
        free_segments(&strand->se);
        arena_free(strand, sizeof(*strand));
    }
    s->jobs = 0;
}

static void call_time(struct timer *deadline)
{
    (void)deadline;
    machine->scenario.time_is_up = true;
    for_each_strand(strand)
        wake_up_process(&strand->se);
}

bool start_strands(uint64_t limit_ns)
{
    struct scenario *s = &machine->scenario;

    if (list_empty(&s->strands))
        return false;
    /* It gives up its CPU first, so that a strand can have it. */
    sleep_on(NULL, /*for_io=*/false);
    for_each_strand(strand) {
        next_job(strand);
        s->unfinished++;
        wake_up_process(&strand->se);
    }
    s->deadline.function = call_time;
    if (limit_ns > 0)
        add_timer(&s->deadline, limit_ns);
    return true;
}

bool wait_for_owner(struct strand *strand)
{
    const struct name *owner = strand->owner;

    /* Another strand may be about to fork it. */
    strand->awaits_birth = owner && owner->text[0] && !strand->impatient &&
                           (owner->fate == FATE_UNUSED || owner->fate == FATE_EXITED);
    if (strand->awaits_birth)
        schedule();
    return strand->awaits_birth;
}

void fate_changed(const struct name *name)
{
    struct strand *strand = name->strand;

    if (!strand || strand->se.exited)
        return;
    /* A child starts when its fork is over, but the dead do not sleep on. */
    if (strand->awaits_birth)
        schedule_wake_up(&strand->se);
    else if (!name->task)
        wake_up_process(&strand->se);
    strand->awaits_birth = false;
}

void break_deadlock(void)
{
    struct strand *stuck = &machine->scenario.main;

    /* A process that was never made explains more than one that waits for it to end. */
    for_each_strand(strand)
        if (!strand->se.exited &&
            (!stuck->owner || (strand->awaits_birth && !stuck->awaits_birth)))
            stuck = strand;
    stuck->impatient = true;
    wake_up_process(&stuck->se);
}
