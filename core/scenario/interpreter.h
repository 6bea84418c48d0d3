/* What the two halves of the interpreter share. */
#pragma once

#include "machine.h"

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

/* Stops the scenario. The host finds the line and column from the program counter. */
void mistake(struct scenario *s, enum mistake kind, int64_t number);
/* Runs an instruction that only works on the stack or the text. */
void evaluate(struct scenario *s, enum opcode op);

/* limits.c: each makes a mistake of too much. One is for a command about to start. */
void limit_command(struct scenario *s);
void limit_run(struct scenario *s);
