/* The commands that are one system call each. This file stands in for libc. */
#include "file/file.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "rmap/nonlinear.h"
#include "task/cred.h"
#include "time/costs.h"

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
    /* A picture can name mmap's new VMA as soon as its place is known. */
    vaddr_t moved_to = 0;
    vaddr_t *result = command->verb == VERB_MMAP ? &command->name_start : &moved_to;
    enum status status;

    if (command->verb == VERB_MMAP)
        status = do_mmap(task->mm, &request, result);
    else
        status = do_mremap(task->mm, operands[OPERAND_ADDRESS],
                           operands[OPERAND_LENGTH], &request, result);
    if (status)
        return status;
    command->name = command->label;
    command->name_start = machine->scenario.last_address = *result;
    label_set(&task->labels, command->label, *result, PAGE_ALIGN(request.length));
    return OK;
}

static enum status run_brk(struct command *command, struct task_struct *task)
{
    enum status status = sys_brk2(task->mm, command->operands[OPERAND_SIZE],
                                  (uint32_t)command->operands[OPERAND_FLAGS]);

    command->name_start = START_BRK;
    if (status == OK)
        label_set(&task->labels, command->label, START_BRK, task->mm->brk_size);
    return status;
}

static enum status run_truncate(const struct command *command,
                                const struct task_struct *task)
{
    do_truncate(task->mm, command->file->file,
                PAGE_ALIGN(command->operands[OPERAND_SIZE]) >> PAGE_SHIFT);
    return OK;
}

static enum status do_call(struct command *command, struct task_struct *task)
{
    vaddr_t address = command->operands[OPERAND_ADDRESS];
    uint64_t length = command->operands[OPERAND_LENGTH];

    switch (command->verb) {
    case VERB_BRK:
        return run_brk(command, task);
    case VERB_SETUID:
        return sys_setuid(task, (uint32_t)command->operands[OPERAND_VALUE]);
    case VERB_TRUNCATE:
        return run_truncate(command, task);
    case VERB_MMAP:
    case VERB_MREMAP:
        return run_mapping(command, task);
    case VERB_MPROTECT:
        return do_mprotect(task->mm, address, length,
                           (uint32_t)command->operands[OPERAND_PROT]);
    case VERB_MLOCK:
    case VERB_MUNLOCK:
        return do_mlock(task->mm, address, length, command->verb == VERB_MLOCK);
    case VERB_MUNMAP:
        return sys_munmap(task->mm, address, length);
    case VERB_REMAP_FILE_PAGES:
        return sys_remap_file_pages(task->mm, address, length,
                                    command->operands[OPERAND_OFFSET]);
    case VERB_MADVISE:
        return madvise_dontneed(task->mm, address, length);
    default:
        return process_command(command);
    }
}

/* The rest leave the caller's VMAs alone, or take the lock when they are the last. */
static bool uses_vmas(enum verb verb)
{
    return verb != VERB_SPAWN && verb != VERB_THREAD && verb != VERB_TRUNCATE &&
           verb != VERB_SETUID && verb != VERB_EXIT;
}

enum status run_call(struct command *command, struct task_struct *task)
{
    charge(COST_SYSCALL);
    if (!uses_vmas(command->verb))
        return do_call(command, task);
    /* First, so that any which holds mmap_sem gives up what it is waiting for. */
    if (command->verb == VERB_EXEC)
        end_other_threads(command->process);
    if (command->verb == VERB_MADVISE)
        mmap_read_lock(task->mm);
    else
        mmap_write_lock(task->mm);

    enum status status = fatal_signal_pending() ? EINTR : do_call(command, task);

    mmap_unlock(task->mm);
    if (command->verb == VERB_FORK && status == ENOMEM)
        exit_if_asked(command, task);
    return status;
}
