/*
 * What each line of a scenario asks of the machine. This file stands where a program
 * and its C library would: it makes system calls and touches memory.
 */
#include "inspect/inspect.h"
#include "mm/mman.h"
#include "mmu/access.h"
#include "rmap/rmap.h"
#include "task/task.h"
#include "trace/trace.h"

static void set_fate(struct name *name, enum fate fate, struct task_struct *task)
{
    name->fate = fate;
    name->task = task;
    name->line = machine->scenario.command.line;
}

static enum status name_process(const struct command *command, struct task_struct *task)
{
    set_fate(command->name, task ? FATE_ALIVE : FATE_NEVER_BORN, task);
    return task ? OK : ENOMEM;
}

static enum status run_mmap(struct command *command, struct task_struct *task)
{
    struct mmap_request request = {
        .address = command->operands[OPERAND_ADDRESS],
        .length = command->operands[OPERAND_LENGTH],
        .prot = (uint32_t)command->operands[OPERAND_PROT],
        .flags = (uint32_t)command->operands[OPERAND_FLAGS],
    };
    enum status status = do_mmap(task->mm, &request, &command->name_start);

    if (status == OK)
        label_set(&task->labels, command->name, command->name_start,
                  PAGE_ALIGN(request.length));
    return status;
}

static enum status run_call(struct command *command, struct task_struct *task)
{
    vaddr_t address = command->operands[OPERAND_ADDRESS];
    uint64_t length = command->operands[OPERAND_LENGTH];
    uint32_t uid = (uint32_t)command->operands[OPERAND_VALUE];

    switch (command->verb) {
    case VERB_SPAWN:
        return name_process(command, spawn_process(command->name, uid));
    case VERB_FORK:
        return name_process(command, kernel_clone(task, command->name));
    case VERB_EXIT:
        do_exit(task);
        set_fate(command->process, FATE_EXITED, NULL);
        return OK;
    case VERB_MMAP:
        return run_mmap(command, task);
    case VERB_MUNMAP:
        return sys_munmap(task->mm, address, length);
    case VERB_MADVISE:
        return madvise_dontneed(task->mm, address, length);
    default:
        expect_step(command, 0);
        return OK;
    }
}

static enum status run_read(struct command *command, vaddr_t address)
{
    uint32_t value;
    enum status status = user_read(address, &value);

    if (status)
        return status;
    command->operands[OPERAND_VALUE] = value;
    if (observer.reporting)
        SEND(read_value, value);
    return OK;
}

static enum status run_on_page(struct command *command, vaddr_t address)
{
    switch (command->verb) {
    case VERB_READ:
        return run_read(command, address);
    case VERB_WRITE:
        return user_write(address, (uint32_t)command->operands[OPERAND_VALUE]);
    case VERB_TOUCH:
        return user_touch(address);
    case VERB_RMAP:
        find_mappers(command->process->task->mm, address);
        return OK;
    default:
        expect_step(command, address);
        return OK;
    }
}

/* Deals with one more page of the range. Returns true if the command goes on. */
static bool run_next_page(struct command *command, const struct task_struct *task)
{
    uint64_t length = command->operands[OPERAND_LENGTH];
    uint64_t faults = task->min_flt, copies = machine->counters.cow_copies;

    if (length == 0)
        return false;
    vaddr_t address = command->operands[OPERAND_ADDRESS] + command->done;

    if (command->verb != VERB_EXPECT)
        machine->scenario.last_address = address;
    command->status = run_on_page(command, address);
    command->faults += task->min_flt - faults;
    command->copies += machine->counters.cow_copies - copies;
    if (command->status || command->unmet)
        return false;
    command->done += PAGE_SIZE;
    return command->done < length;
}

static bool goes_page_by_page(const struct command *command)
{
    switch (command->verb) {
    case VERB_READ:
    case VERB_WRITE:
    case VERB_TOUCH:
    case VERB_RMAP:
        return true;
    case VERB_EXPECT:
        return command->name != NULL;
    default:
        return false;
    }
}

static void finish_command(struct command *command)
{
    command->running = false;
    /* An `expect` only looks on, so it is no step and adding one moves no link. */
    if (command->verb != VERB_EXPECT) {
        machine->scenario.last_status = command->status;
        machine->scenario.last_faults = command->faults;
        TRACE(command_end, command->status);
    }
    if (observer.reporting)
        describe_command();
}

static void refuse_missing_process(struct command *command)
{
    if (command->verb == VERB_FORK)
        name_process(command, NULL);
    if (command->verb == VERB_EXPECT)
        expect_step(command, 0);
    command->status = ESRCH;
}

void command_step(struct command *command)
{
    struct task_struct *task = command->process ? command->process->task : NULL;

    /* `expect` and `rmap` look on from outside; the rest need the process running. */
    if (task && command->verb != VERB_EXPECT && command->verb != VERB_RMAP)
        switch_mm(task->mm);
    if (command->process && !task)
        refuse_missing_process(command);
    else if (!task || !goes_page_by_page(command))
        command->status = run_call(command, task);
    else if (run_next_page(command, task))
        return;
    finish_command(command);
}
