/* The commands that are one call each, of the kernel or of the C library. */
#include "file/file.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "rmap/nonlinear.h"
#include "scenario/interpreter.h"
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
    struct mm_struct *mm = task->mm;
    uint32_t flags = (uint32_t)command->operands[OPERAND_FLAGS];

    if (task->heap && task->heap->start) {
        mistake(&machine->scenario, MISTAKE_BRK_AFTER_MALLOC, 0);
        return EINVAL;
    }
    if ((flags & MAP_FIXED) && set_start_brk(mm, command->operands[OPERAND_TARGET]))
        return EINVAL;
    command->name_start = mm->start_brk;

    enum status status = sys_brk2(mm, command->operands[OPERAND_SIZE], flags);

    if (status == OK)
        label_set(&task->labels, command->label, mm->start_brk, mm->brk_size);
    return status;
}

/* malloc calls the heap "heap", unless the scenario has given that to something else.
 */
static const struct name *heap_name(const struct task_struct *task,
                                    const struct command *command)
{
    const struct name *name = machine->scenario.heap_names[0];
    const struct label *label = label_find(&task->labels, name);
    bool taken =
        name == command->label || (label && label->start != task->mm->start_brk);

    return machine->scenario.heap_names[taken];
}

enum status run_library_call(struct command *command, struct task_struct *task)
{
    if (!task->heap) {
        task->heap = arena_alloc(sizeof(*task->heap));
        malloc_state_reset(task->heap);
    }
    task->heap->label = heap_name(task, command);
    if (command->verb == VERB_FREE) {
        const struct label *label = label_find(&task->labels, command->name);

        return libc_free(task, label ? label->block : 0);
    }
    return libc_malloc(task, command->operands[OPERAND_SIZE], command->label,
                       &command->name_start);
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
        return do_madvise(task->mm, address, length,
                          (enum advice)command->operands[OPERAND_VALUE]);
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
    if (command->verb == VERB_MADVISE &&
        !madvise_need_mmap_write((enum advice)command->operands[OPERAND_VALUE]))
        mmap_read_lock(task->mm);
    else
        mmap_write_lock(task->mm);

    enum status status = fatal_signal_pending() ? EINTR : do_call(command, task);

    mmap_unlock(task->mm);
    if (command->verb == VERB_FORK && status == ENOMEM)
        exit_if_asked(command, task);
    return status;
}
