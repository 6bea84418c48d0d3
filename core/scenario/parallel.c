/*
 * A parallel block is gone through twice. First the main task deals its lines out as
 * jobs, each to the task of the process that it names:
 *
 *     parallel                       a: job, job
 *       a: write x          -->      b: job
 *       repeat 1000
 *         b: read y                  A loop that is all one process's is one job.
 *       end
 *       a: exit
 *     end
 *
 * Then all the tasks wake, and the main one sleeps until the last has finished.
 */
#include <string.h>

#include "machine.h"
#include "scenario/interpreter.h"

struct job {
    struct list_head queue;
    uint32_t pc, count;
    int64_t variables[]; /* as they were when it was dealt */
};

static size_t job_size(uint32_t variables)
{
    return sizeof(struct job) + variables * sizeof(int64_t);
}

static struct runner *runner_of(struct name *owner)
{
    struct scenario *s = &machine->scenario;

    if (owner->runner)
        return owner->runner;
    owner->runner = arena_alloc(sizeof(struct runner));
    /* Numbers of its own keep its work the same however the tasks interleave. */
    runner_init(owner->runner, next_random(&s->main.random));
    owner->runner->owner = owner;
    owner->runner->se.thread = owner;
    list_add_tail(&owner->runner->sibling, &s->runners);
    return owner->runner;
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
    list_add_tail(&job->queue, &runner_of(owner)->jobs);
    return true;
}

bool next_job(struct runner *runner)
{
    struct scenario *s = &machine->scenario;
    struct job *job = list_first_entry(&runner->jobs, struct job, queue);

    if (!job) {
        runner->se.exited = true;
        dequeue_task(NULL, /*for_io=*/false);
        if (--s->unfinished == 0)
            wake_up_process(&s->main.se);
        return true;
    }
    runner->pc = job->pc;
    memcpy(runner->variables, job->variables, job->count * sizeof(int64_t));
    list_del(&job->queue);
    arena_free(job, job_size(job->count));
    return false;
}

void abandon_jobs(struct runner *runner)
{
    current->compute_left = 0;
    runner->command.running = false;
    while (!next_job(runner))
        continue;
}

void free_runners(void)
{
    struct scenario *s = &machine->scenario;

    del_timer(&s->deadline);
    s->time_is_up = false;
    end_race();
    while (!list_empty(&s->runners)) {
        struct runner *runner = list_first_entry(&s->runners, struct runner, sibling);

        list_del(&runner->sibling);
        runner->owner->runner = NULL;
        list_del(&runner->se.registry);
        arena_free(runner, sizeof(*runner));
    }
    s->jobs = 0;
}

static void call_time(struct timer *deadline)
{
    (void)deadline;
    machine->scenario.time_is_up = true;
    for_each_runner(runner) {
        runner->se.interrupted = true;
        wake_up_process(&runner->se);
    }
}

void set_schedule(const int64_t *schedule, uint32_t length)
{
    struct scenario *s = &machine->scenario;
    uint64_t cpus = machine->settings.cpus, tasks = 0;

    /* Each has a CPU of its own, in the order of their first lines. */
    for_each_runner(runner)
        runner->se.cpu = &machine->sched.cpus[tasks++ % cpus];
    if (tasks > cpus)
        mistake(s, MISTAKE_TOO_FEW_CPUS, (int64_t)tasks);
    for (uint32_t i = 0; i < length; i++)
        if ((uint64_t)schedule[i] >= cpus)
            mistake(s, MISTAKE_NO_CPU, schedule[i]);
    begin_race(schedule, length);
}

bool start_runners(uint64_t limit_ns)
{
    struct scenario *s = &machine->scenario;

    if (list_empty(&s->runners))
        return false;
    /* It gives up its CPU first, so that a task can have it. */
    dequeue_task(NULL, /*for_io=*/false);
    for_each_runner(runner) {
        next_job(runner);
        s->unfinished++;
        wake_up_process(&runner->se);
    }
    s->deadline.function = call_time;
    if (limit_ns > 0)
        add_timer(&s->deadline, limit_ns);
    return true;
}

bool wait_for_owner(struct runner *runner)
{
    const struct name *owner = runner->owner;

    /* Another task may be about to fork it. */
    runner->awaits_birth = owner && owner->text[0] && !runner->impatient &&
                           (owner->fate == FATE_UNUSED || owner->fate == FATE_EXITED);
    if (runner->awaits_birth)
        dequeue_task(NULL, /*for_io=*/false);
    return runner->awaits_birth;
}

void fate_changed(const struct name *name)
{
    struct runner *runner = name->runner;

    if (name->task || !runner || runner->se.exited)
        return;
    /* Its line ends here, even if another thread soon takes the name. */
    runner->command.killed = true;
    /* The dead do not sleep on. */
    runner->se.killed = is_stopped_in_kernel(&runner->se);
    runner->awaits_birth = false;
    wake_up_process(&runner->se);
}

void wake_newborn(const struct name *name)
{
    struct runner *runner = name->runner;

    if (!runner || !runner->awaits_birth)
        return;
    runner->awaits_birth = false;
    wake_up_process(&runner->se);
}

void break_deadlock(void)
{
    struct runner *stuck = &machine->scenario.main;

    /* A process that was never made explains more than one that waits for it to end. */
    for_each_runner(runner)
        if (!runner->se.exited &&
            (!stuck->owner || (runner->awaits_birth && !stuck->awaits_birth)))
            stuck = runner;
    stuck->impatient = true;
    wake_up_process(&stuck->se);
}

static void end_if_stuck(struct runner *runner)
{
    if (!runner->se.blocked_on)
        return;
    current = &runner->se;
    runner->command.status = EDEADLK;
    finish_command(runner);
}

void end_in_deadlock(void)
{
    end_if_stuck(&machine->scenario.main);
    for_each_runner(runner)
        end_if_stuck(runner);
    mistake(&machine->scenario, MISTAKE_DEADLOCK, 0);
}
