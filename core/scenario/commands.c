/*
 * What each line of a scenario asks of the machine, one operation at a time. This file
 * stands where a program would: it makes system calls, touches memory and passes time.
 * Each run_...() returns true if its command has another operation to come.
 */
#include "cgroup/memcontrol.h"
#include "file/file.h"
#include "inspect/inspect.h"
#include "mm/gup.h"
#include "mmu/access.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "scenario/interpreter.h"
#include "task/cred.h"
#include "time/costs.h"
#include "trace/trace.h"

/* A task gives way only between operations, so a long computation is many. */
#define COMPUTE_SLICE_NS NSEC_PER_MSEC

/* Reads the next page that the bytes lie in. Like the real call, it stops at EOF. */
static bool run_pread(struct command *command, const struct task_struct *task)
{
    struct file *file = command->file->file;
    uint64_t start = command->operands[OPERAND_OFFSET];
    uint64_t end =
        MIN(start + command->operands[OPERAND_SIZE], file->size << PAGE_SHIFT);
    vaddr_t at = PAGE_ALIGN_DOWN(start) + command->done;

    if (!command->begun)
        charge(COST_SYSCALL);
    if (MAX(start, at) >= end)
        return false;
    command->status = filemap_read(task->mm, file, at >> PAGE_SHIFT, start, end);
    if (command->status)
        return false;
    command->done += PAGE_SIZE;
    return at + PAGE_SIZE < end;
}

static void run_reclaim(struct command *command)
{
    uint64_t pages = PAGE_ALIGN(command->operands[OPERAND_SIZE]) >> PAGE_SHIFT;
    bool all = command->operands[OPERAND_FLAGS] & OPTION_ALL;

    TRACE(reclaim, machine->counters.nr_free_pages, all ? 0 : pages);
    if (!all) {
        command->done = shrink_all_memory(pages);
        return;
    }
    /* The first time round starts the writes, and the second frees their pages. */
    evict_all_pages();
    if (!disk_busy())
        return;
    wait_for_idle_disk();
    evict_all_pages();
}

/* compute and sleep end with an empty operation, in which a kill is noticed. */
static bool run_compute(struct command *command)
{
    uint64_t left = command->operands[OPERAND_SIZE] - command->done;
    /* Slices with nothing due between them go as one. The spare one covers a switch. */
    uint64_t slices = MAX(undisturbed_ns() / COMPUTE_SLICE_NS, 2) - 1;
    uint64_t ns = MIN(left, slices * COMPUTE_SLICE_NS);

    charge_user(ns);
    command->done += ns;
    current->compute_left = left - ns;
    return ns > 0;
}

static bool run_sleep(const struct command *command)
{
    if (command->begun)
        return false;
    TRACE(sleep, command->operands[OPERAND_SIZE]);
    current->idle = true;
    catch_up();
    sleep_on_timeout(NULL, /*for_io=*/false, command->operands[OPERAND_SIZE]);
    current->idle = false;
    return true;
}

static bool run_file(const struct command *command)
{
    command->file->file =
        file_create(command->file, (uint32_t)command->operands[OPERAND_VALUE],
                    PAGE_ALIGN(command->operands[OPERAND_SIZE]) >> PAGE_SHIFT,
                    command->operands[OPERAND_FLAGS] & OPTION_SPARSE);
    return false;
}

/* Linux rounds memory.max down to whole pages. */
static bool run_cgroup(const struct command *command)
{
    command->group->memcg = mem_cgroup_create(
        command->group, command->operands[OPERAND_SIZE] >> PAGE_SHIFT);
    return false;
}

/* As a driver does for a device, which sees only physical addresses. */
static enum status run_alloc_pages(struct command *command)
{
    uint64_t pages = MAX(PAGE_ALIGN(command->operands[OPERAND_SIZE]) >> PAGE_SHIFT, 1);
    int order = pages > 1 ? 64 - __builtin_clzll(pages - 1) : 0;
    struct name *name = command->name = command->label;

    command->operands[OPERAND_VALUE] = (uint64_t)order;
    if (name->block)
        return refuse(EINVAL, WHY_NAME_HAS_BLOCK);
    name->block = alloc_pages(FRAME_DRIVER, root_mem_cgroup, order);
    if (!name->block)
        return refuse(ENOMEM, WHY_NO_FREE_BLOCK);
    name->block->name = name;
    name->block->index = (pgoff_t)order;
    command->name_start = (vaddr_t)page_to_pfn(name->block) << PAGE_SHIFT;
    return OK;
}

static enum status run_free_pages(struct command *command)
{
    struct name *name = command->name = command->label;
    struct page *block = name->block;

    if (!block)
        return refuse(EINVAL, WHY_NAME_HAS_NO_BLOCK);
    command->name_start = (vaddr_t)page_to_pfn(block) << PAGE_SHIFT;
    name->block = NULL;
    block->name = NULL;
    free_pages(block, (int)block->index);
    return OK;
}

/* Both leave the queue's new length as their value, for the sentence about them. */
static bool run_queue(struct command *command, struct task_struct *task)
{
    struct queues *queues = &machine->scenario.queues;
    uint64_t *operands = command->operands;

    if (command->verb == VERB_PUSH) {
        queue_push(
            queues, command->queue,
            (struct queued){operands[OPERAND_ADDRESS], operands[OPERAND_LENGTH]});
    } else {
        struct queued mapping =
            queue_take(queues, command->queue, (uint32_t)operands[OPERAND_OFFSET]);

        operands[OPERAND_ADDRESS] = command->name_start = mapping.start;
        operands[OPERAND_LENGTH] = mapping.length;
        label_set(&task->labels, command->label, mapping.start, mapping.length);
    }
    operands[OPERAND_VALUE] = command->queue->length;
    return false;
}

static bool run_turn(const struct command *command)
{
    struct settings *settings = &machine->settings;
    uint64_t on = command->operands[OPERAND_VALUE];

    if (command->operands[OPERAND_FLAGS] == SAFEGUARD_OWNER_CHECK)
        settings->owner_check = on;
    else
        settings->xuid_check = on;
    return false;
}

/* The string lies after the program's last instruction. */
static bool run_references(const struct command *command)
{
    set_references(
        (const void *)&machine->scenario.program[command->operands[OPERAND_OFFSET]]);
    return false;
}

static bool run_replay(struct command *command, struct task_struct *task)
{
    const uint64_t *operands = command->operands;

    if (!machine->replays.string) {
        mistake(&machine->scenario, MISTAKE_NO_REFERENCES, 0);
        return false;
    }
    command->status = command->begun
                          ? continue_replay(task)
                          : begin_replay(task, (enum policy_id)operands[OPERAND_VALUE],
                                         (uint32_t)operands[OPERAND_SIZE],
                                         operands[OPERAND_FLAGS] & OPTION_MAPPED);
    return command->status == OK &&
           latest_replay()->done < latest_replay()->string->count;
}

bool runs_in_kernel(enum verb verb)
{
    /* clang-format off */
    switch (verb) {
    case VERB_FILE: case VERB_COMPUTE: case VERB_TURN: case VERB_REFERENCES:
    case VERB_TALLY: case VERB_FAIL: case VERB_PUSH: case VERB_TAKE: case VERB_EXPECT:
    case VERB_READ: case VERB_WRITE: case VERB_TOUCH: case VERB_FETCH: case VERB_CGROUP:
    case VERB_MAP: case VERB_TABLE: case VERB_TLB: case VERB_SEGMENT:
    case VERB_ALLOC_PAGES: case VERB_FREE_PAGES:
        return false;
    default:
        return true;
    }
    /* clang-format on */
}

bool run_in_kernel(struct command *command, struct task_struct *task)
{
    /* clang-format off */
    switch (command->verb) {
    case VERB_PREAD:   return run_pread(command, task);
    case VERB_RECLAIM: run_reclaim(command); return false;
    case VERB_SLEEP:   return run_sleep(command);
    case VERB_REPLAY:  return run_replay(command, task);
    case VERB_WAIT:    return wait_for_children(task);
    case VERB_MALLOC: case VERB_FREE:
        command->status = run_library_call(command, task);
        return false;
    case VERB_RMAP: case VERB_PTRACE:
        return inspect_next_page(command, task);
    default:
        command->status = run_call(command, task);
        return false;
    }
    /* clang-format on */
}

bool run_in_user_mode(struct command *command, struct task_struct *task)
{
    /* clang-format off */
    switch (command->verb) {
    case VERB_FILE:    return run_file(command);
    case VERB_CGROUP:  return run_cgroup(command);
    case VERB_COMPUTE: return run_compute(command);
    case VERB_TURN:    return run_turn(command);
    case VERB_REFERENCES: return run_references(command);
    case VERB_TALLY:   machine->counters.tally++; return false;
    case VERB_FAIL:    return false; /* see finish_command() */
    case VERB_SEGMENT: give_segment(command, task->mm); return false;
    case VERB_MAP: case VERB_TABLE: case VERB_TLB:
        return give_contents(command, task->mm);
    case VERB_ALLOC_PAGES: command->status = run_alloc_pages(command); return false;
    case VERB_FREE_PAGES:  command->status = run_free_pages(command); return false;
    case VERB_PUSH: case VERB_TAKE:
        return run_queue(command, task);
    default:
        if (command->name)
            return expect_next_page(command);
        expect_step(command, 0);
        return false;
    }
    /* clang-format on */
}
