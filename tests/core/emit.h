/* Writes what the library's compiler could have written. Names are one letter long. */
#pragma once

#include "harness.h"

#define NOBODY (-1)

#define EMIT(...)                                                                      \
    emit((const int64_t[]){__VA_ARGS__}, ARRAY_SIZE(((int64_t[]){__VA_ARGS__})))

void emit(const int64_t *more, size_t count);

/* The program is valid until the next is begun. */
const int64_t *begin_program(void);
/* Whether there is room for any one command, and for the end of the program. */
bool program_has_room(void);

void name(int letter, enum opcode use);
void operand(enum operand which, uint64_t value);
/* Process 0 is called p, process 1 q, and so on. */
void begin_line(enum verb verb, int who, uint32_t line);
void end(void);

static inline void begin(enum verb verb, int who)
{
    begin_line(verb, who, 1);
}

extern bool in_parallel;
