/*
 * What each line of a scenario asks of the machine. This file stands where a program
 * and its C library would: it makes system calls and touches memory.
 */
#include "file/file.h"
#include "inspect/inspect.h"
#include "mm/mman.h"
#include "mmu/access.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"
#include "task/task.h"
#include "trace/trace.h"

/* mmap and mremap, whose result gets a name. */
static enum status run_mapping(struct command *command, struct task_struct *task)
{
    const uint64_t *operands = command->operands;
    struct mmap_request request = {
        .address = operands[OPERAND_TARGET],
        .length = operands[OPERAND_SIZE],
        .prot = (uint32_t)operands[OPERAND_PROT],
        .flags = (uint32_t)operands[OPERAND_FLAGS],
        .file = command->file ? command->file->file : NULL,
        .offset = operands[OPERAND_OFFSET],
    };
    vaddr_t result = 0;
    enum status status = command->verb == VERB_MMAP
                             ? do_mmap(task->mm, &request, &result)
                             : do_mremap(task->mm, operands[OPERAND_ADDRESS],
                                         operands[OPERAND_LENGTH], &request, &result);

    if (status)
        return status;
    command->name = command->label;
    command->name_start = machine->scenario.last_address = result;
    label_set(&task->labels, command->label, result, PAGE_ALIGN(request.length));
    return OK;
}

static enum status run_brk(struct command *command, struct task_struct *task)
{
    enum status status = sys_brk(task->mm, command->operands[OPERAND_SIZE]);

    command->name_start = START_BRK;
    if (status == OK)
        label_set(&task->labels, command->label, START_BRK, task->mm->brk_size);
    return status;
}

/* Reads the pages that the bytes lie in. Like the real call, it stops at the file's
 * end. */
static enum status run_pread(const struct command *command,
                             const struct task_struct *task)
{
    struct file *file = command->file->file;
    uint64_t offset = command->operands[OPERAND_OFFSET],
             size = command->operands[OPERAND_SIZE];
    pgoff_t end = size ? MIN(PAGE_ALIGN(offset + size) >> PAGE_SHIFT, file->size) : 0;
    enum status status = OK;

    for (pgoff_t index = offset >> PAGE_SHIFT; index < end && !status; index++)
        status = filemap_read(task->mm, file, index);
    return status;
}

static enum status run_call(struct command *command, struct task_struct *task)
{
    vaddr_t address = command->operands[OPERAND_ADDRESS];
    uint64_t length = command->operands[OPERAND_LENGTH];
    pgoff_t pages = PAGE_ALIGN(command->operands[OPERAND_SIZE]) >> PAGE_SHIFT;

    switch (command->verb) {
    case VERB_EXPECT:
        expect_step(command, 0);
        return OK;
    case VERB_BRK:
        return run_brk(command, task);
    case VERB_TRUNCATE:
        do_truncate(task->mm, command->file->file, pages);
        return OK;
    case VERB_FILE:
        command->file->file = file_create(command->file, pages);
        return OK;
    case VERB_RECLAIM:
        reclaim_all();
        return OK;
    case VERB_PREAD:
        return run_pread(command, task);
    case VERB_MMAP:
    case VERB_MREMAP:
        return run_mapping(command, task);
    case VERB_MPROTECT:
        return do_mprotect(task->mm, address, length,
                           (uint32_t)command->operands[OPERAND_PROT]);
    case VERB_MUNMAP:
        return sys_munmap(task->mm, address, length);
    case VERB_MADVISE:
        return madvise_dontneed(task->mm, address, length);
    default:
        return process_command(command);
    }
}

static enum status run_read(struct command *command, vaddr_t address)
{
    uint32_t value;
    enum status status = user_load(address, ACCESS_READ, &value);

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
    case VERB_FETCH:
        return user_load(address, ACCESS_FETCH, &(uint32_t){0});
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
    uint64_t minor = task->min_flt, major = task->maj_flt,
             copies = machine->counters.cow_copies;

    if (length == 0)
        return false;
    vaddr_t address = command->operands[OPERAND_ADDRESS] + command->done;

    if (command->verb != VERB_EXPECT)
        machine->scenario.last_address = address;
    command->status = run_on_page(command, address);
    command->major_faults += task->maj_flt - major;
    command->faults += task->min_flt - minor + task->maj_flt - major;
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
    case VERB_FETCH:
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
    if (command->verb == VERB_FORK || command->verb == VERB_THREAD)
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
