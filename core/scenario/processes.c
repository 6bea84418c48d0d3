/* The commands that make and end processes and threads, and keep their names true. */
#include <string.h>

#include "cgroup/memcontrol.h"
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

/* In a parallel block, another line may take the name while this one is stopped. */
static void claim_name(const struct name *name)
{
    struct scenario *s = &machine->scenario;

    if (name->fate != FATE_ALIVE)
        return;
    memcpy(s->text, name->text, sizeof(s->text));
    mistake(s, MISTAKE_PROCESS_EXISTS, name->line);
}

enum status name_process(const struct command *command, struct task_struct *task)
{
    claim_name(command->name);
    if (machine->counters.nr_processes > MAX_PROCESSES)
        mistake(&machine->scenario, MISTAKE_TOO_MANY_PROCESSES, 0);
    if (machine->arch->bare && machine->last_pid > MAX_SPACES)
        mistake(&machine->scenario, MISTAKE_TOO_MANY_SPACES, 0);
    set_fate(command->name, task ? FATE_ALIVE : FATE_NEVER_BORN, task);
    return task ? OK : ENOMEM;
}

static void add_thread(struct name *name, struct name *sibling)
{
    sibling->task->mm->threaded = true;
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

void end_other_threads(struct name *caller)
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
    struct task_struct *task = caller->task;
    bool whole = caller == task->name;

    if (whole)
        end_other_threads(caller);
    end_thread(caller);
    if (whole)
        do_exit(task);
}

void names_killed(const struct task_struct *task)
{
    /* The process's own name comes last, as the one that is left in the ring. */
    while (task->name->fate == FATE_ALIVE)
        set_fate(next_thread(task->name), FATE_KILLED, NULL);
}

/* One that a signal has cut short is left for the task's next operation to name. */
static enum status name_newborn(const struct command *command, struct task_struct *task)
{
    return !task && signal_pending() ? EINTR : name_process(command, task);
}

static struct task_struct *run_spawn(const struct command *command)
{
    struct heritage heritage = {
        .uid = (uint32_t)command->operands[OPERAND_VALUE],
        .traits = (uint32_t)command->operands[OPERAND_FLAGS],
        .oom_score_adj = (int32_t)command->operands[OPERAND_OFFSET],
        .memcg = command->group ? command->group->memcg : root_mem_cgroup,
    };

    return spawn_process(command->name, &heritage);
}

void exit_if_asked(const struct command *command, struct task_struct *task)
{
    if (!(command->operands[OPERAND_FLAGS] & OPTION_OR_EXIT) || fatal_signal_pending())
        return;
    names_killed(task);
    do_exit(task);
}

enum status process_command(const struct command *command)
{
    switch (command->verb) {
    case VERB_SPAWN:
        return name_newborn(command, run_spawn(command));
    case VERB_FORK:
        return name_newborn(command, kernel_clone(current->task, command->name));
    case VERB_THREAD:
        add_thread(command->name, command->process);
        return OK;
    case VERB_EXEC:
        do_exec(current->task);
        return OK;
    default:
        run_exit(command->process);
        return OK;
    }
}
