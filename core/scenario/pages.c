/* The commands that go through a range, one page in each operation. */
#include "mmu/access.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "scenario/interpreter.h"
#include "task/cred.h"
#include "task/task.h"
#include "trace/trace.h"

static bool is_one_byte(const struct command *command)
{
    return command->verb != VERB_EXPECT &&
           (command->operands[OPERAND_FLAGS] & OPTION_BYTE);
}

static vaddr_t next_address(const struct command *command)
{
    return command->operands[OPERAND_ADDRESS] + command->done;
}

bool has_more_pages(const struct command *command)
{
    return command->status == OK && !command->unmet &&
           command->done < command->operands[OPERAND_LENGTH];
}

static void read_value(struct command *command, const struct page *page)
{
    command->operands[OPERAND_VALUE] = page->value;
    witness_read(current->mm->owner, page);
    if (command->done / PAGE_SIZE < observer.values)
        SEND(read_value, command->ordinal, page->value);
}

static noinline void use_frame(struct command *command, struct page *page)
{
    uint32_t value = (uint32_t)command->operands[OPERAND_VALUE];

    complete_access(command->fault.address, command->fault.access, page,
                    command->verb == VERB_WRITE ? &value : NULL);
    if (command->verb == VERB_READ)
        read_value(command, page);
    if (is_one_byte(command))
        command->physical =
            (uint64_t)page_to_pfn(page) << page_shift() |
            (command->operands[OPERAND_TARGET] - command->operands[OPERAND_ADDRESS]);
    command->done += PAGE_SIZE;
}

bool try_access(struct command *command)
{
    uint64_t *operands = command->operands;

    /* A page holds one number, so an access to any of its bytes is an access to that.
     */
    if (is_one_byte(command)) {
        operands[OPERAND_ADDRESS] = operands[OPERAND_TARGET] >> page_shift()
                                                                    << page_shift();
        operands[OPERAND_LENGTH] = PAGE_SIZE;
    }
    if (!has_more_pages(command))
        return true;
    if (command->verb == VERB_WRITE && (operands[OPERAND_FLAGS] & OPTION_SECRET) &&
        !keep_secret((uint32_t)operands[OPERAND_VALUE], current->mm->owner->uid))
        mistake(&machine->scenario, MISTAKE_TOO_MANY_SECRETS, 0);
    machine->scenario.last_address = next_address(command);
    command->fault =
        (struct fault){next_address(command), .access = access_of(command->verb)};

    struct page *page = cpu_access(&command->fault);

    if (!page)
        page = take_quick_fault(&command->fault);
    if (page)
        use_frame(command, page);
    return page != NULL;
}

bool bare_access(struct command *command)
{
    vaddr_t address = command->operands[OPERAND_TARGET];
    bool allowed = false;

    if (address >= machine->arch->task_size)
        mistake(&machine->scenario, MISTAKE_WIDE_ADDRESS, (int64_t)address);
    else if (machine->settings.arch == ARCH_SEGMENTS)
        allowed = translate_segment(current->mm, address, access_of(command->verb),
                                    &command->physical);
    else
        allowed = try_access(command);
    command->status = allowed ? OK : SIGSEGV;
    return false;
}

bool finish_access(struct command *command)
{
    struct page *page;

    command->status = take_page_fault(&command->fault, &page);
    if (command->status == OK)
        use_frame(command, page);
    /* Only now, or the flusher could take the page's permission before it was used. */
    if (current->dirtied)
        balance_dirty_pages(current->mm);
    return has_more_pages(command);
}

static void walk_from_page(struct command *command, const struct mm_struct *mm)
{
    struct rmap_walk_control walk = find_mappers(mm, next_address(command));

    command->walked = walk.page ? page_to_pfn(walk.page) : ZERO_PFN;
    command->visits = walk.visits;
    command->hits = walk.hits;
}

static void peek_at_page(struct command *command, const struct task_struct *tracer)
{
    struct page *page;

    command->status =
        ptrace_peek(tracer, current->tracee, next_address(command), &page);
    if (command->status)
        return;
    read_value(command, page);
    release_page(page);
}

bool inspect_next_page(struct command *command, struct task_struct *task)
{
    if (!has_more_pages(command))
        return false;
    machine->scenario.last_address = next_address(command);
    if (command->verb == VERB_RMAP)
        walk_from_page(command, task->mm);
    else
        peek_at_page(command, task);
    if (command->status == OK)
        command->done += PAGE_SIZE;
    return has_more_pages(command);
}

bool expect_next_page(struct command *command)
{
    if (has_more_pages(command))
        expect_step(command, next_address(command));
    if (has_more_pages(command))
        command->done += PAGE_SIZE;
    return has_more_pages(command);
}
