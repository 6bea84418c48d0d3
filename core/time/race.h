/* A stretch of a scenario in which a schedule says which CPU moves next. */
#pragma once

#include "lib/types.h"

struct lock;

enum move_kind { MOVE_NONE, MOVE_COMMAND, MOVE_LOCK, MOVE_UNLOCK, MOVE_WAKE };

/* What a task stands before, while it waits for its turn in a race. */
struct race_move {
    enum move_kind kind;
    const struct lock *lock;
    uint32_t line; /* of the scenario */
};

struct race {
    bool on;
    const int64_t *schedule; /* the number of a CPU for each move */
    uint32_t length, done;
};

void begin_race(const int64_t *schedule, uint32_t length);
void end_race(void);
/* The scheduler's step during a race. False if it leaves this one to the clock. */
bool race_step(void);
/* Ends the current task's move. It must then return to the scheduler. */
void await_turn(struct race_move next);
/* The same for kernel code, which stops here until its next move. */
void race_point(enum move_kind kind, const struct lock *lock);
