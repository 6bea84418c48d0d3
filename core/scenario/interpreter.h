/* What the two halves of the interpreter share. */
#pragma once

#include "machine.h"

#define MAX_NS (NSEC_PER_SEC * 60 * 60 * 24 * MAX_DAYS)

static inline void push(struct scenario *s, int64_t number)
{
    BUG_ON(s->stack_size == MAX_STACK);
    s->stack[s->stack_size++] = number;
}

static inline int64_t pop(struct scenario *s)
{
    BUG_ON(s->stack_size == 0);
    return s->stack[--s->stack_size];
}

static inline int64_t fetch(struct scenario *s)
{
    return s->program[s->runner->pc++];
}

static inline bool is_access(enum verb verb)
{
    return verb == VERB_READ || verb == VERB_WRITE || verb == VERB_TOUCH ||
           verb == VERB_FETCH;
}

static inline enum access access_of(enum verb verb)
{
    if (verb == VERB_FETCH)
        return ACCESS_FETCH;
    return verb == VERB_READ ? ACCESS_READ : ACCESS_WRITE;
}

static inline bool lacks_process(const struct command *command)
{
    return command->killed || (command->process && !command->process->task) ||
           (command->tracee && !command->tracee->task);
}

/* The task on that CPU, unless it is one of the kernel's own. */
struct runner *runner_on(const struct cpu *cpu);
/* batch.c: does up to `most` operations that are plain accesses, and says how many. */
uint32_t run_batch(uint32_t most);

/* Stops the scenario. The host finds the line and column from the program counter. */
void mistake(struct scenario *s, enum mistake kind, int64_t number);
/* Runs an instruction that only works on the stack or the text. */
void evaluate(struct scenario *s, enum opcode op);

/* limits.c: each makes a mistake of too much. One is for a command about to start. */
void limit_command(struct scenario *s);
void limit_run(struct scenario *s);
