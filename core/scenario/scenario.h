/* The running scenario. It is part of the machine, so a checkpoint holds its place. */
#pragma once

#include "mmu/arch.h"
#include "scenario/names.h"
#include "scenario/queue.h"
#include "scenario/secrets.h"
#include "time/sched.h"

/* One line of the scenario, with its arithmetic done and its names looked up. */
struct command {
    enum verb verb;
    uint32_t line;
    uint64_t ordinal;
    struct name *process; /* who runs it, if anyone */
    struct name *name;    /* the process that it makes, or the mapping that it names */
    struct name *label;   /* what its result is to be called */
    struct name *tracee;  /* the process whose range that is, if not its own */
    struct name *file, *group;
    struct queue *queue;
    vaddr_t name_start; /* where that mapping begins */
    uint64_t operands[NR_OPERANDS];

    bool running;
    bool begun;         /* its first operation is over */
    bool killed;        /* its task was, after it began */
    bool over;          /* so is its last, though that may still be taking its time */
    struct fault fault; /* what its access is taking to the kernel */
    uint64_t done; /* bytes of its range dealt with so far; for some, pages or time */
    enum status status;
    pfn_t walked; /* for the picture: an `rmap`'s last frame, and what its walk did */
    uint64_t visits, hits;
    uint64_t physical; /* of the byte, after an access at a byte address */
    bool unmet;        /* an `expect` that did not hold */
};

/* A task that runs scenario lines. A parallel block has one for each process. */
struct runner {
    struct sched_entity se;
    uint32_t pc;
    int64_t variables[MAX_VARIABLES];
    int64_t turns[MAX_VARIABLES]; /* where the variable is a loop's */
    uint64_t random;
    struct command command;
    /* Of its last command that was not an `expect`. */
    enum status last_status;
    uint64_t last_faults;

    struct name *owner; /* NULL for the main task; "" for lines with no process */
    struct list_head jobs, sibling;
    bool awaits_birth, impatient;
    bool has_turn; /* in a race, it has waited for the move that is coming */
};

enum progress { PROGRESS_RUNNING, PROGRESS_FINISHED, PROGRESS_MISTAKE };

struct scenario {
    const int64_t *program;
    enum progress progress;
    uint64_t operations, commands_begun;
    uint64_t next_count; /* the operation at which its work is next added up */
    uint64_t clock_seen,
        clock_moved; /* the time then, and the operation of its last change */

    uint64_t earlier_evictions; /* nr_evicted when the last command ended */

    struct runner main;
    struct runner *runner;    /* the one that ran last */
    struct list_head runners; /* of the present parallel block */
    uint32_t unfinished, jobs;
    struct timer deadline;
    bool time_is_up;

    /* No task stops in the middle of a word, so they all share these. */
    int64_t stack[MAX_STACK];
    int stack_size;
    char text[MAX_WORD_BYTES + 1];
    int text_size;

    struct names names;
    const struct name *heap_names[2]; /* for malloc's heap, the second if need be */
    struct queues queues;
    struct secrets secrets;
    vaddr_t last_address; /* of the last page that any command worked on */
};

#define for_each_runner(it)                                                            \
    list_for_each_entry(struct runner, it, &machine->scenario.runners, sibling)

/* interpreter.c */

void scenario_init(const int64_t *program);
/*
 * Takes up to `operations` more steps of the scheduler. In each, one task runs until it
 * stops, or has done one system call, access to a page or turn of a loop. Between them
 * the machine may be saved.
 */
enum progress scenario_run(uint32_t operations);
/* One such step, and then any that can go in a batch. Returns how many, up to `most`.
 */
uint32_t scenario_step(uint32_t most);
void runner_init(struct runner *runner, uint64_t seed);

/* limits.c: a rough measure of the host's own time so far, in operations. */
uint64_t work_done(const struct scenario *s);

/* parallel.c */

/* Queues the job at the main task's place for `owner`. False past the limit. */
bool dispatch_job(struct name *owner, uint32_t variables);
/* Each returns true if the task has gone to sleep. */
bool start_runners(uint64_t limit_ns);
bool next_job(struct runner *runner);
bool wait_for_owner(struct runner *runner);
/* Drops the rest of its work, since the block's time is up. */
void abandon_jobs(struct runner *runner);
void free_runners(void);
void fate_changed(const struct name *name);
/* The command that made this name has ended, so its own lines may start. */
void wake_newborn(const struct name *name);
/* Makes the block a race. */
void set_schedule(const int64_t *schedule, uint32_t length);
/* The machine has hung, so the commands that wait for a lock are the last. */
void end_in_deadlock(void);
/* Every task waits for a birth or a death that will not come, so one must say so. */
void break_deadlock(void);

/* step.c */

/* Starts the command's next operation or goes on with it, and reports after the last.
 */
void command_step(struct runner *runner);
void finish_command(struct runner *runner);

/* commands.c and pages.c: each does one operation, and is true if there is another. */

/* Whether a command's operations are kernel code from their start. */
bool runs_in_kernel(enum verb verb);
noinline bool run_in_kernel(struct command *command, struct task_struct *task);
bool run_in_user_mode(struct command *command, struct task_struct *task);

/* These work on the next page of the command's range. */
bool expect_next_page(struct command *command);
noinline bool inspect_next_page(struct command *command, struct task_struct *task);
/* Returns false if the access has faulted, and must go on in finish_access(). */
bool try_access(struct command *command);
bool finish_access(struct command *command);
/* On a teaching machine, where there is no kernel to take a fault. */
bool bare_access(struct command *command);
bool has_more_pages(const struct command *command);
/* calls.c: a command that is one system call. */
noinline enum status run_call(struct command *command, struct task_struct *task);
/* malloc and free. They are user code, but can stop in the calls that they make. */
noinline enum status run_library_call(struct command *command,
                                      struct task_struct *task);
/* expect.c: judges an `expect`, at one page if it has a range. */
void expect_step(struct command *command, vaddr_t address);

/* processes.c */

/* spawn, fork, thread, exec and exit. */
enum status process_command(const struct command *command);
/* After a failed fork: `or_exit` ends the process, and its later lines give ESRCH. */
void exit_if_asked(const struct command *command, struct task_struct *task);
/* Gives the command's new name to `task`, or notes that it was never born. */
enum status name_process(const struct command *command, struct task_struct *task);
/* Spares the caller, and the name that the process goes by. */
void end_other_threads(struct name *caller);
/* From now on, the lines of this process and its threads end with ESRCH. */
void names_killed(const struct task_struct *task);
