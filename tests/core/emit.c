#include "emit.h"

#define ROOM_TO_SPARE 1000

bool in_parallel;

static int64_t words[1 << 16];
static size_t length;
static size_t job_end; /* the word that must say where the present job ends */

const int64_t *begin_program(void)
{
    length = 0;
    in_parallel = false;
    return words;
}

bool program_has_room(void)
{
    return length + ROOM_TO_SPARE < ARRAY_SIZE(words);
}

void emit(const int64_t *more, size_t count)
{
    EXPECT(length + count <= ARRAY_SIZE(words));
    for (size_t i = 0; i < count; i++)
        words[length++] = more[i];
}

void name(int letter, enum opcode use)
{
    EMIT(OP_TEXT, 1, letter, use);
}

void operand(enum operand which, uint64_t value)
{
    EMIT(OP_PUSH, (int64_t)value, OP_OPERAND, which);
}

void begin_line(enum verb verb, int who, uint32_t line)
{
    if (in_parallel) {
        EMIT(OP_TEXT, who == NOBODY ? 0 : 1);
        if (who != NOBODY)
            EMIT('p' + who);
        EMIT(OP_DISPATCH, 0, 0);
        job_end = length - 1;
    }
    EMIT(OP_COMMAND, verb, line);
    if (who != NOBODY)
        name('p' + who, OP_PROCESS);
}

void end(void)
{
    EMIT(OP_RUN);
    if (!in_parallel)
        return;
    EMIT(OP_RETURN);
    words[job_end] = (int64_t)length;
}
