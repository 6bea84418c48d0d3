/* Stops a scenario that would run for hours. None of this is a rule of the kernel. */
#include "file/file.h"
#include "scenario/interpreter.h"

#define MAX_WORK (MAX_WORK_BILLIONS * 1000000000ULL)
#define COUNT_WORK_EVERY 256   /* operations */
#define ITEMS_PER_OPERATION 10 /* entries copied, say, in the time that one takes */

/* A read or a write is left out: it soon runs into a gap, or out of RAM. */
static uint64_t bytes_to_go_through(const struct command *command)
{
    if (command->verb == VERB_PREAD)
        return MIN(command->operands[OPERAND_SIZE],
                   command->file->file->size << PAGE_SHIFT);
    if (command->verb == VERB_RMAP || command->verb == VERB_EXPECT)
        return command->operands[OPERAND_LENGTH];
    return 0;
}

void limit_command(struct scenario *s)
{
    if (bytes_to_go_through(&s->runner->command) / PAGE_SIZE > MAX_WORK)
        mistake(s, MISTAKE_TOO_MUCH_WORK, 0);
}

/* One fork may copy a million entries, so operations alone are no measure. */
uint64_t work_done(const struct scenario *s)
{
    uint64_t work = s->operations;

    for (int cost = 0; cost < NR_COSTS; cost++)
        work += machine->costs.times[cost] / ITEMS_PER_OPERATION;
    return work;
}

/* A loop that takes no time would never meet the deadline that is meant to end it. */
static void limit_timeless_steps(struct scenario *s)
{
    if (!s->deadline.pending || s->clock_seen != machine->sched.now) {
        s->clock_seen = machine->sched.now;
        s->clock_moved = s->operations;
    }
    if (s->operations - s->clock_moved > MAX_TIMELESS_STEPS)
        mistake(s, MISTAKE_CLOCK_STANDS_STILL, 0);
}

void limit_run(struct scenario *s)
{
    if (machine->sched.now > MAX_NS)
        mistake(s, MISTAKE_TOO_MANY_DAYS, 0);
    if (s->operations < s->next_count)
        return;
    s->next_count = s->operations + COUNT_WORK_EVERY;
    limit_timeless_steps(s);
    if (work_done(s) > MAX_WORK)
        mistake(s, MISTAKE_TOO_MUCH_WORK, 0);
}
