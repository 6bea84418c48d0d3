/* `expect` lines. They look without touching: no fault, and no TLB fill. */
#include "cgroup/figures.h"
#include "file/file.h"
#include "mm/smaps.h"
#include "mm/vma.h"
#include "rmap/nonlinear.h"
#include "task/task.h"
#include "trace/trace.h"

/* The list of the frame that a fault here would find, even if the entry is gone. */
static enum lru_list list_of(const struct vm_area_struct *vma, pte_t pte,
                             vaddr_t address)
{
    const struct page *page = vm_normal_page(pte);
    uint32_t slot = is_swap_pte(pte) ? swp_slot(pte) : 0;

    if ((pte_none(pte) && vma->vm_file) || pte_file(vma, pte)) {
        const struct file_page *record =
            find_file_page(vma->vm_file, pte_to_pgoff(vma, address, pte));

        page = record ? record->page : NULL;
        slot = record ? record->swap_slot : 0;
    }
    if (slot)
        page = swap_slot(slot)->page;
    return page ? page->list : LRU_NONE;
}

/* Returns false if there is nothing at `address` to look at. */
static bool measure_page(const struct mm_struct *mm, enum subject subject,
                         vaddr_t address, uint64_t *actual)
{
    const struct vm_area_struct *vma = vma_lookup(mm, address);
    pte_t pte = pte_lookup(mm, address);

    if (!vma)
        return false;
    if (subject == SUBJECT_LIST)
        *actual = list_of(vma, pte, address);
    else if (pte_present(pte))
        *actual = subject == SUBJECT_VALUE ? pte_page(pte)->value
                                           : (uint64_t)page_mapcount(pte_page(pte));
    else if (subject == SUBJECT_VALUE && is_swap_pte(pte) && !pte_file(vma, pte))
        *actual = swap_peek(swp_slot(pte));
    else if (subject == SUBJECT_VALUE && vma->vm_file)
        *actual = filemap_peek(vma->vm_file, pte_to_pgoff(vma, address, pte));
    return !vma->vm_file || pte_to_pgoff(vma, address, pte) < vma->vm_file->size;
}

static bool is_size(enum subject subject)
{
    return subject == SUBJECT_RSS || subject == SUBJECT_PSS || subject == SUBJECT_USS;
}

static uint64_t bytes_in_use(const struct mm_struct *mm, enum subject subject)
{
    if (subject == SUBJECT_RSS)
        return (uint64_t)mm->rss << PAGE_SHIFT;

    struct mem_size_stats stats = smap_gather_stats(mm, 0, machine->arch->task_size);

    return subject == SUBJECT_PSS ? stats.pss : stats.uss;
}

static bool measure(const struct command *command, vaddr_t address, uint64_t *actual)
{
    enum subject subject = (enum subject)command->operands[OPERAND_SUBJECT];
    const struct task_struct *task = command->process ? command->process->task : NULL;

    if (subject == SUBJECT_COUNTER)
        *actual = counter_at(&machine->counters, command->operands[OPERAND_COUNTER]);
    else if (subject == SUBJECT_CGROUP)
        *actual =
            memcg_figure(command->group->memcg, command->operands[OPERAND_COUNTER]);
    else if (subject == SUBJECT_STATUS)
        *actual = machine->scenario.runner->last_status;
    else if (subject == SUBJECT_FAULTS)
        *actual = machine->scenario.runner->last_faults;
    else if (!task)
        return false;
    else if (subject == SUBJECT_VMAS)
        *actual = task->mm->map_count;
    else if (is_size(subject))
        *actual = bytes_in_use(task->mm, subject);
    else
        return measure_page(task->mm, subject, address, actual);
    return true;
}

static enum outcome compare(uint64_t actual, uint64_t expected)
{
    if (actual == expected)
        return OUTCOME_EQUAL;
    return actual < expected ? OUTCOME_LESS : OUTCOME_GREATER;
}

void expect_step(struct command *command, vaddr_t address)
{
    uint64_t expected = command->operands[OPERAND_VALUE], actual = 0;
    bool found = measure(command, address, &actual);

    /* A size with no unit is in pages. */
    if (is_size((enum subject)command->operands[OPERAND_SUBJECT]) &&
        !(command->operands[OPERAND_FLAGS] & OPTION_BYTE))
        expected = MIN(expected, UINT64_MAX >> PAGE_SHIFT) << PAGE_SHIFT;

    if (found && (command->operands[OPERAND_COMPARISON] & compare(actual, expected)))
        return;
    command->unmet = true;
    SEND(unmet, machine->scenario.runner->pc - 1,
         (enum subject)command->operands[OPERAND_SUBJECT],
         (address - command->name_start) >> PAGE_SHIFT, found, expected, actual);
}
