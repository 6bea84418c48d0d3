/*
 * A command is one or more operations. Each runs in user mode, where it cannot stop, or
 * else enters the kernel, where it can:
 *
 *     user mode    compute, the scenario's own notes, an access that takes no fault
 *     the kernel   a system call, or the fault that an access has taken
 */
#include "inspect/inspect.h"
#include "scenario/interpreter.h"
#include "task/task.h"
#include "trace/trace.h"

/* These look on from outside, or keep the scenario's own notes. */
static bool is_outside_process(enum verb verb)
{
    return verb == VERB_EXPECT || verb == VERB_RMAP || verb == VERB_PUSH ||
           verb == VERB_TAKE;
}

static void end_operation(struct command *command, bool more)
{
    command->begun = true;
    command->over = !more;
    current->mm = NULL;
}

static struct task_struct *get_process(const struct name *name)
{
    if (name)
        mmget(name->task->mm);
    return name ? name->task : NULL;
}

static void put_process(struct task_struct **reference)
{
    struct task_struct *task = *reference;

    *reference = NULL;
    if (task)
        mmput(task->mm);
}

static void kernel_main(void)
{
    struct command *command = &container_of(current, struct runner, se)->command;

    current->task = get_process(command->process);
    current->tracee = get_process(command->tracee);

    bool more = is_access(command->verb) ? finish_access(command)
                                         : run_in_kernel(command, current->task);

    /* Whatever made it give up, the next operation will deal with that. */
    if (command->status && signal_pending()) {
        command->status = OK;
        command->killed |= fatal_signal_pending();
        more = true;
    }
    put_process(&current->tracee);
    put_process(&current->task);
    current->killed = current->use_reserves = false;
    end_operation(command, more);
}

static void refuse_missing_process(struct command *command)
{
    current->compute_left = 0; /* it may have been killed in the middle of that */
    if (command->verb == VERB_FORK || command->verb == VERB_THREAD)
        name_process(command, NULL);
    if (command->verb == VERB_EXPECT)
        expect_step(command, 0);
    command->status = refuse(ESRCH, WHY_NO_PROCESS);
}

static void begin_operation(struct command *command)
{
    struct task_struct *task = command->process ? command->process->task : NULL;

    if (command->verb == VERB_SAMPLE) {
        SEND(sample, command->label ? command->label->text : "",
             machine->scenario.operations);
        end_operation(command, /*more=*/false);
        return;
    }
    if (lacks_process(command)) {
        refuse_missing_process(command);
        end_operation(command, /*more=*/false);
        return;
    }
    if (task && !is_outside_process(command->verb))
        switch_mm(task->mm);
    if (is_access(command->verb) && machine->arch->bare)
        end_operation(command, bare_access(command));
    else if (is_access(command->verb) && try_access(command))
        end_operation(command, has_more_pages(command));
    else if (is_access(command->verb) || runs_in_kernel(command->verb))
        enter_kernel(kernel_main);
    else
        end_operation(command, run_in_user_mode(command, task));
}

void finish_command(struct runner *runner)
{
    struct runner *main = &machine->scenario.main;
    struct command *command = &runner->command;

    machine->scenario.runner = runner;
    command->running = false;
    /* An `expect` only looks on, so it is no step and adding one moves no link. */
    if (command->verb != VERB_EXPECT) {
        main->last_status = runner->last_status = command->status;
        main->last_faults = runner->last_faults = runner->se.faults;
        /* A `fail` lasts until the next command has ended. */
        machine->zone.fail_nth =
            command->verb == VERB_FAIL ? (uint32_t)command->operands[OPERAND_VALUE] : 0;
        TRACE(command_end, command->status);
        machine->scenario.earlier_evictions = machine->nr_evicted;
    }
    if (observer.reporting)
        describe_command();
    if (command->verb == VERB_SPAWN || command->verb == VERB_FORK ||
        command->verb == VERB_THREAD)
        wake_newborn(command->name);
}

void command_step(struct runner *runner)
{
    struct command *command = &runner->command;
    uint64_t charged = machine->sched.charged;

    if (is_stopped_in_kernel(current))
        enter_kernel(kernel_main);
    else if (!command->over)
        begin_operation(command);
    if (command->process && command->process->task)
        command->process->task->cpu_ns += machine->sched.charged - charged;
    if (!command->over)
        return;
    /* It is over only when its work has taken its time. */
    if (machine->sched.charged == machine->sched.spent || try_to_catch_up())
        finish_command(runner);
    else
        current->preemptible = false;
}
