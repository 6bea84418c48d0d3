/* The questions about how much memory a process uses, as /proc/PID/smaps has them. */
#include "inspect/inspect.h"
#include "inspect/objects.h"
#include "mmu/pgtable.h"
#include "task/task.h"

void describe_usage(uint32_t pid)
{
    const struct task_struct *task = find_task(pid);
    uint64_t shares = 0; /* in 4096ths of a byte, as Linux sums them */
    uint64_t own = 0;

    if (!task || machine->arch->bare)
        return;
    for_each_pte_range(range, task->mm, 0, machine->arch->task_size) {
        for_each_address(address, range.start, range.end) {
            const struct page *page = page_in_range(&range, address);

            if (!page)
                continue;
            shares += (PAGE_SIZE << PAGE_SHIFT) / MAX(page_mapcount(page), 1);
            own += page_mapcount(page) <= 1;
        }
    }
    SEND(usage, task->mm->total_vm << PAGE_SHIFT, shares >> PAGE_SHIFT,
         own << PAGE_SHIFT);
}

static void describe_table(const struct page *table, int level, vaddr_t start,
                           uint32_t *limit)
{
    vaddr_t end = start + (level_span(level) << machine->arch->level[level].bits);
    uint64_t used = 0;

    for (vaddr_t at = start; at < end; at += level_span(level))
        used += !pte_none(entry_get(table_slot(table, level, at), level));
    SEND(table, page_to_pfn(table), (uint64_t)level, start, used);
    --*limit;
    for (vaddr_t at = start; level < last_level() && at<end && * limit> 0;
         at += level_span(level)) {
        pte_t entry = entry_get(table_slot(table, level, at), level);

        if (!pte_none(entry))
            describe_table(entry_table(entry), level + 1, at, limit);
    }
}

void describe_tables(uint32_t pid, uint32_t limit)
{
    const struct task_struct *task = find_task(pid);

    if (task && task->mm->pgd && limit > 0 && !machine->arch->bare)
        describe_table(task->mm->pgd, 0, 0, &limit);
}
