/* The running scenario. It is part of the machine, so a checkpoint holds its place. */
#pragma once

#include "scenario/names.h"

/* One line of the scenario, with its arithmetic done and its names looked up. */
struct command {
    enum verb verb;
    uint32_t line;
    struct name *process; /* who runs it, if anyone */
    struct name *name;    /* the process that it makes, or the mapping that it names */
    struct name *label;   /* what its result is to be called */
    struct name *file;
    vaddr_t name_start; /* where that mapping begins */
    uint64_t operands[NR_OPERANDS];

    bool running;
    uint64_t done; /* bytes of its range dealt with so far */
    enum status status;
    uint64_t faults, major_faults, copies;
    bool unmet; /* an `expect` that did not hold */
};

enum progress { PROGRESS_RUNNING, PROGRESS_FINISHED, PROGRESS_MISTAKE };

struct scenario {
    const int64_t *program;
    uint32_t pc;
    bool booted;
    enum progress progress;

    int64_t stack[MAX_STACK];
    int stack_size;
    char text[MAX_WORD_BYTES + 1];
    int text_size;
    struct {
        int64_t turn, turns;
    } loops[MAX_LOOP_DEPTH];

    struct names names;
    uint64_t commands_begun;
    struct command command;
    /* Of the last command that was not an `expect`. */
    enum status last_status;
    uint64_t last_faults;
    vaddr_t last_address; /* of the last page that any command worked on */
};

/*
 * Runs up to `operations` more: system calls, accesses to one page, or turns of a loop.
 * Between operations the machine is whole, and may be saved.
 */
enum progress scenario_run(uint32_t operations);

/* commands.c: does the command's next operation, and reports it if that was the last.
 */
void command_step(struct command *command);
/* expect.c: judges an `expect`, at one page if it has a range. */
void expect_step(struct command *command, vaddr_t address);
/* processes.c: spawn, fork, thread, exec and exit. */
enum status process_command(const struct command *command);
/* Gives the command's new name to `task`, or notes that it was never born. */
enum status name_process(const struct command *command, struct task_struct *task);
