/*
 * What each line of a scenario asks of the machine, one operation at a time. This file
 * stands where a program would: it makes system calls, touches memory and passes time.
 * Each run_...() returns true if its command has another operation to come.
 */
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

static enum status read_page(struct command *command, vaddr_t address)
{
    const struct task_struct *reader = command->process->task;
    struct page *page;
    enum status status =
        command->tracee ? ptrace_peek(reader, command->tracee->task, address, &page)
                        : user_load(address, ACCESS_READ, &page);

    if (status)
        return status;
    command->operands[OPERAND_VALUE] = page->value;
    witness_read(reader, page);
    if (command->done / PAGE_SIZE < observer.values)
        SEND(read_value, command->ordinal, page->value);
    return OK;
}

static enum status write_page(const struct command *command, vaddr_t address)
{
    uint32_t value = (uint32_t)command->operands[OPERAND_VALUE];

    if ((command->operands[OPERAND_FLAGS] & OPTION_SECRET) &&
        !keep_secret(value, command->process->task->uid))
        mistake(&machine->scenario, MISTAKE_TOO_MANY_SECRETS, 0);
    return user_write(address, value);
}

static enum status walk_from_page(struct command *command, const struct mm_struct *mm,
                                  vaddr_t address)
{
    struct rmap_walk_control walk = find_mappers(mm, address);

    command->walked = walk.page ? page_to_pfn(walk.page) : ZERO_PFN;
    command->visits = walk.visits;
    command->hits = walk.hits;
    return OK;
}

static enum status use_page(struct command *command, struct mm_struct *mm,
                            vaddr_t address)
{
    switch (command->verb) {
    case VERB_READ:
    case VERB_PTRACE:
        return read_page(command, address);
    case VERB_WRITE:
        return write_page(command, address);
    case VERB_TOUCH:
        return user_touch(address);
    case VERB_FETCH:
        return user_load(address, ACCESS_FETCH, &(struct page *){NULL});
    case VERB_RMAP:
        return walk_from_page(command, mm, address);
    default:
        expect_step(command, address);
        return OK;
    }
}

/* A page holds one number, so an access to any of its bytes is an access to that. */
static void use_byte(struct command *command, struct mm_struct *mm)
{
    vaddr_t byte = command->operands[OPERAND_TARGET], address = PAGE_ALIGN_DOWN(byte);

    command->operands[OPERAND_ADDRESS] = machine->scenario.last_address = address;
    command->operands[OPERAND_LENGTH] = PAGE_SIZE;
    command->status = use_page(command, mm, address);
    if (command->status)
        return;
    command->done = PAGE_SIZE;
    command->physical =
        (uint64_t)pte_pfn(pte_lookup(mm, address)) << PAGE_SHIFT | (byte - address);
}

static bool run_next_page(struct command *command, const struct task_struct *task)
{
    uint64_t length = command->operands[OPERAND_LENGTH];

    if (command->verb != VERB_EXPECT &&
        (command->operands[OPERAND_FLAGS] & OPTION_BYTE)) {
        use_byte(command, task->mm);
        return false;
    }
    if (length == 0)
        return false;
    vaddr_t address = command->operands[OPERAND_ADDRESS] + command->done;

    if (command->verb != VERB_EXPECT)
        machine->scenario.last_address = address;
    command->status = use_page(command, task->mm, address);
    if (command->status || command->unmet)
        return false;
    command->done += PAGE_SIZE;
    return command->done < length;
}

/* A call may leave pages to bring in before it returns, even if it has failed. */
static bool run_system_call(struct command *command, struct task_struct *task)
{
    if (command->begun) {
        enum status status =
            populate_next_page(task->mm, &machine->scenario.last_address);

        command->status = status ? status : command->returns;
    } else {
        command->status = command->returns = run_call(command, task);
    }
    return populate_pending();
}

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

static bool run_reclaim(struct command *command)
{
    uint64_t pages = PAGE_ALIGN(command->operands[OPERAND_SIZE]) >> PAGE_SHIFT;
    bool all = command->operands[OPERAND_FLAGS] & OPTION_ALL;

    if (!command->begun && !current->retry.reclaim.exact)
        TRACE(reclaim, machine->counters.nr_free_pages, all ? 0 : pages);
    if (!all) {
        command->status = shrink_all_memory(pages, &command->done);
        return false;
    }
    /* The first time round starts the writes, and the second frees their pages. */
    evict_all_pages();
    if (command->begun || !disk_busy())
        return false;
    wait_for_idle_disk();
    return true;
}

/* compute and sleep end with an empty operation, to report once time has passed. */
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
    schedule_timeout(command->operands[OPERAND_SIZE]);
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

static bool run_operation(struct command *command, struct task_struct *task)
{
    /* clang-format off */
    switch (command->verb) {
    case VERB_FILE:    return run_file(command);
    case VERB_PREAD:   return run_pread(command, task);
    case VERB_RECLAIM: return run_reclaim(command);
    case VERB_COMPUTE: return run_compute(command);
    case VERB_SLEEP:   return run_sleep(command);
    case VERB_TURN:    return run_turn(command);
    case VERB_REPLAY:  return run_replay(command, task);
    case VERB_REFERENCES: return run_references(command);
    case VERB_WAIT:    return wait_for_children(command->process);
    case VERB_TALLY:   machine->counters.tally++; return false;
    case VERB_FAIL:    return false; /* see finish_command() */
    case VERB_PUSH: case VERB_TAKE:
        return run_queue(command, task);
    case VERB_READ: case VERB_WRITE: case VERB_TOUCH: case VERB_FETCH: case VERB_RMAP:
    case VERB_PTRACE:
        return run_next_page(command, task);
    case VERB_EXPECT:
        if (command->name)
            return run_next_page(command, task);
        expect_step(command, 0);
        return false;
    default:
        return run_system_call(command, task);
    }
    /* clang-format on */
}

/* These look on from outside, or keep the scenario's own notes. */
static bool is_outside_process(enum verb verb)
{
    return verb == VERB_EXPECT || verb == VERB_RMAP || verb == VERB_PUSH ||
           verb == VERB_TAKE;
}

static bool run_counted(struct command *command, struct task_struct *task)
{
    uint64_t copies = machine->counters.cow_copies;
    uint64_t minor = task ? task->min_flt : 0, major = task ? task->maj_flt : 0;
    bool more = run_operation(command, task);

    command->copies += machine->counters.cow_copies - copies;
    /* After an exit there is no task to ask. */
    if (task && command->process->task) {
        command->major_faults += task->maj_flt - major;
        command->faults += task->min_flt - minor + task->maj_flt - major;
    }
    return more;
}

/* Returns true if the command goes on. */
static bool run_as_task(struct command *command, struct task_struct *task)
{
    if (task && !is_outside_process(command->verb))
        switch_mm(task->mm);
    if (current->retry.short_of) {
        direct_reclaim_step();
        return true;
    }
    bool more = run_counted(command, task);

    if (command->status == RETRY) {
        wait_before_retry();
        command->status = OK;
        return true;
    }
    command->begun = true;
    end_retry();
    return more;
}

void drop_unfinished_work(void)
{
    end_retry();
    cancel_populate();
    current->compute_left = 0;
}

static void refuse_missing_process(struct command *command)
{
    drop_unfinished_work(); /* it may have been killed in the middle of this command */
    if (command->verb == VERB_FORK || command->verb == VERB_THREAD)
        name_process(command, NULL);
    if (command->verb == VERB_EXPECT)
        expect_step(command, 0);
    command->status = refuse(ESRCH, WHY_NO_PROCESS);
}

static void finish_command(void *object)
{
    struct runner *runner = machine->scenario.runner = object;
    struct runner *main = &machine->scenario.main;
    struct command *command = &runner->command;

    command->running = false;
    /* An `expect` only looks on, so it is no step and adding one moves no link. */
    if (command->verb != VERB_EXPECT) {
        main->last_status = runner->last_status = command->status;
        main->last_faults = runner->last_faults = command->faults;
        /* A `fail` lasts until the next command has ended. */
        machine->zone.fail_nth =
            command->verb == VERB_FAIL ? (uint32_t)command->operands[OPERAND_VALUE] : 0;
        TRACE(command_end, command->status);
        machine->scenario.earlier_evictions = machine->counters.pgsteal;
    }
    if (observer.reporting)
        describe_command();
}

void command_step(struct runner *runner)
{
    struct command *command = &runner->command;
    const struct name *process = command->process;
    uint64_t charged = machine->sched.charged;
    bool more = false;

    if (!command->begun)
        current->refusal = WHY_NO_MEMORY;
    if (command->verb == VERB_SAMPLE)
        SEND(sample, command->label ? command->label->text : "",
             machine->scenario.operations);
    else if ((process && !process->task) || (command->tracee && !command->tracee->task))
        refuse_missing_process(command);
    else
        more = run_as_task(command, process ? process->task : NULL);
    if (process && process->task)
        process->task->cpu_ns += machine->sched.charged - charged;
    if (more)
        return;
    /* It is over only when its work and its waits have been played. */
    if (machine->sched.charged > charged || current->recorded > 0)
        sched_then(finish_command, runner);
    else
        finish_command(runner);
}
