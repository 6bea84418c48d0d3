/* The commands that make and end processes and threads, and keep their names true. */
#include "scenario/interpreter.h"
#include "task/task.h"

static void set_fate(struct name *name, enum fate fate, struct task_struct *task)
{
    name->fate = fate;
    name->task = task;
    name->line = machine->scenario.strand->command.line;
    name->next_thread = name;
    fate_changed(name);
}

enum status name_process(const struct command *command, struct task_struct *task)
{
    if (machine->counters.nr_processes > MAX_PROCESSES)
        mistake(&machine->scenario, MISTAKE_TOO_MANY_PROCESSES, 0);
    set_fate(command->name, task ? FATE_ALIVE : FATE_NEVER_BORN, task);
    return task ? OK : ENOMEM;
}

static void add_thread(struct name *name, struct name *sibling)
{
    set_fate(name, FATE_ALIVE, sibling->task);
    name->next_thread = sibling->next_thread;
    sibling->next_thread = name;
}

static void end_next_thread(struct name *before)
{
    struct name *thread = before->next_thread;

    before->next_thread = thread->next_thread;
    /* In a parallel block, which of its lines come too late is a matter of timing. */
    bool cut_short =
        thread->strand && thread != machine->scenario.strand->command.process;

    set_fate(thread, cut_short ? FATE_KILLED : FATE_EXITED, NULL);
}

/* Spares the caller, and the name that the process goes by. */
static void end_other_threads(struct name *caller)
{
    for (struct name *at = caller; at->next_thread != caller;) {
        if (at->next_thread == caller->task->name)
            at = at->next_thread;
        else
            end_next_thread(at);
    }
}

/* A thread ends alone, but the process takes all its threads with it. */
static void run_exit(struct name *caller)
{
    struct name *before = caller;

    if (caller == caller->task->name) {
        end_other_threads(caller);
        do_exit(caller->task);
    }
    while (before->next_thread != caller)
        before = before->next_thread;
    end_next_thread(before);
}

void names_killed(const struct task_struct *task)
{
    struct name *first = task->name->next_thread;

    for (struct name *name = first, *next = NULL; next != first; name = next) {
        next = name->next_thread;
        set_fate(name, FATE_KILLED, NULL);
    }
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
