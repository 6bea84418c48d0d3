/* The commands that make and end processes and threads, and keep their names true. */
#include <string.h>

#include "scenario/interpreter.h"
#include "task/task.h"

static void set_fate(struct name *name, enum fate fate, struct task_struct *task)
{
    if (name->fate == FATE_ALIVE)
        list_del(&name->threads);
    list_init(&name->threads);
    name->fate = fate;
    name->task = task;
    name->line = machine->scenario.runner->command.line;
    fate_changed(name);
}

enum status name_process(const struct command *command, struct task_struct *task)
{
    struct scenario *s = &machine->scenario;

    /* In a parallel block, another line may take the name while this one reclaims. */
    if (command->name->fate == FATE_ALIVE) {
        memcpy(s->text, command->name->text, sizeof(s->text));
        mistake(s, MISTAKE_PROCESS_EXISTS, command->name->line);
    }
    if (machine->counters.nr_processes > MAX_PROCESSES)
        mistake(s, MISTAKE_TOO_MANY_PROCESSES, 0);
    set_fate(command->name, task ? FATE_ALIVE : FATE_NEVER_BORN, task);
    return task ? OK : ENOMEM;
}

static void add_thread(struct name *name, struct name *sibling)
{
    set_fate(name, FATE_ALIVE, sibling->task);
    list_add(&name->threads, &sibling->threads);
}

static struct name *next_thread(const struct name *name)
{
    return container_of(name->threads.next, struct name, threads);
}

static void end_thread(struct name *thread)
{
    /* In a parallel block, which of its lines come too late is a matter of timing. */
    bool cut_short =
        thread->runner && thread != machine->scenario.runner->command.process;

    set_fate(thread, cut_short ? FATE_KILLED : FATE_EXITED, NULL);
}

/* Spares the caller, and the name that the process goes by. */
static void end_other_threads(struct name *caller)
{
    for (struct name *at = caller; next_thread(at) != caller;) {
        if (next_thread(at) == caller->task->name)
            at = next_thread(at);
        else
            end_thread(next_thread(at));
    }
}

/* A thread ends alone, but the process takes all its threads with it. */
static void run_exit(struct name *caller)
{
    if (caller == caller->task->name) {
        end_other_threads(caller);
        do_exit(caller->task);
    }
    end_thread(caller);
}

void names_killed(const struct task_struct *task)
{
    /* The process's own name comes last, as the one that is left in the ring. */
    while (task->name->fate == FATE_ALIVE)
        set_fate(next_thread(task->name), FATE_KILLED, NULL);
}

enum status process_command(const struct command *command)
{
    struct name *caller = command->process;

    switch (command->verb) {
    case VERB_SPAWN:
        return name_process(command,
                            spawn_process(command->name,
                                          (uint32_t)command->operands[OPERAND_VALUE],
                                          (uint32_t)command->operands[OPERAND_FLAGS]));
    case VERB_FORK:
        return name_process(command, kernel_clone(caller->task, command->name));
    case VERB_THREAD:
        add_thread(command->name, caller);
        return OK;
    case VERB_EXEC:
        end_other_threads(caller);
        do_exec(caller->task);
        return OK;
    default:
        run_exit(caller);
        return OK;
    }
}
