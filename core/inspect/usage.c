/* The questions about how much memory a process uses, as /proc/PID/smaps has them. */
#include "inspect/inspect.h"
#include "inspect/objects.h"
#include "mm/smaps.h"
#include "mmu/pgtable.h"
#include "task/task.h"

void describe_usage(uint32_t pid)
{
    const struct task_struct *task = find_task(pid);

    if (!task || machine->arch->bare)
        return;

    struct mem_size_stats stats =
        smap_gather_stats(task->mm, 0, machine->arch->task_size);

    SEND(usage, task->mm->total_vm << PAGE_SHIFT, stats.pss, stats.uss);
}

void describe_smaps(uint32_t pid, vaddr_t start, vaddr_t end)
{
    const struct task_struct *task = find_task(pid);

    if (!task)
        return;

    struct mem_size_stats stats = smap_gather_stats(task->mm, start, end);

    SEND(smaps, stats.rss, stats.pss, stats.uss, stats.anonymous, stats.lazy_free,
         stats.swap, stats.huge);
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

        if (!pte_none(entry) && !pmd_trans_huge(entry))
            describe_table(entry_table(entry), level + 1, at, limit);
    }
}

void describe_tables(uint32_t pid, uint32_t limit)
{
    const struct task_struct *task = find_task(pid);

    if (task && task->mm->pgd && limit > 0 && !machine->arch->bare)
        describe_table(task->mm->pgd, 0, 0, &limit);
}
