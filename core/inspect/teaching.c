/* The questions that a textbook asks: the tables' contents, and the TLB's by set. */
#include "huge/huge.h"
#include "inspect/inspect.h"
#include "inspect/objects.h"
#include "mmu/tlb_lookup.h"
#include "task/task.h"

void describe_geometry(void)
{
    SEND(geometry, machine->teaching.frames, machine->teaching.valid_bit,
         machine->teaching.read_only_bit);
}

static uint64_t entry_at(const struct page *table, int level, vaddr_t address)
{
    return entry_get(table_slot(table, level, address), level).bits;
}

static void describe_given_in(const struct page *table, int level, vaddr_t start,
                              vaddr_t end, uint32_t *limit)
{
    uint64_t span = level_span(level);

    for (vaddr_t at = start & ~(span - 1), next; at<end && * limit> 0; at = next) {
        uint64_t bits = entry_at(table, level, at), count = 1;

        for (next = at + span;
             bits && machine->arch->bare && level == last_level() && next < end &&
             entry_at(table, level, next) == bits + count;
             next += span)
            count++;
        if (!bits)
            continue;
        bool valid = machine->arch->bare
                         ? bits & machine->teaching.valid_bit
                         : level < last_level() || pte_present((pte_t){bits});

        bool huge = level == last_level() - 1 && pmd_trans_huge((pte_t){bits});

        --*limit;
        SEND(given, (uint64_t)level, page_to_pfn(table), table_index(level, at), count,
             at, bits,
             huge                             ? page_to_pfn(pmd_page((pte_t){bits}))
             : valid && level == last_level() ? pte_pfn((pte_t){bits})
                                              : entry_pfn(bits),
             valid, (bits & machine->teaching.read_only_bit) != 0, huge);
        if (level < last_level() && !huge)
            describe_given_in(entry_table((pte_t){bits}), level + 1, MAX(at, start),
                              MIN(next, end), limit);
    }
}

void describe_given(uint32_t pid, vaddr_t start, vaddr_t end, uint32_t limit)
{
    const struct task_struct *task = find_task(pid);

    if (task && task->mm->pgd && machine->settings.arch != ARCH_SEGMENTS)
        describe_given_in(task->mm->pgd, 0, start, MIN(end, machine->arch->task_size),
                          &limit);
}

void describe_segments(uint32_t pid)
{
    const struct task_struct *task =
        machine->arch->bare && pid <= MAX_SPACES ? find_task(pid) : NULL;

    for (uint64_t number = 0; task && number < MAX_SEGMENTS; number++) {
        const struct segment *it = &segments_of(task->mm)[number];

        if (it->valid)
            SEND(segment, number, it->base, it->limit, it->grows_down, it->read_only);
    }
}

void describe_tlb_ways(void)
{
    const struct tlb *tlb = &this_cpu()->tlb;

    for_each_tlb_entry(it, this_cpu()) {
        uint64_t place = (uint64_t)(it - tlb->entries),
                 page = it->address >> page_shift() >> (it->huge ? HPAGE_ORDER : 0);

        if (it->last_use)
            SEND(tlb_way, place / tlb->ways, place % tlb->ways, page, page / tlb->sets,
                 it->pfn, it->valid, it->writable, it->last_use);
    }
}

uint32_t tlb_set_of(uint32_t pid, vaddr_t address)
{
    const struct task_struct *task = find_task(pid);
    const struct tlb *tlb = &this_cpu()->tlb;

    if (!task || tlb->ways == 0)
        return 0;
    if (machine->settings.thp && deposit_of(task->mm, address))
        address = (address & HPAGE_MASK) >> HPAGE_ORDER;
    return (uint32_t)(tlb_set(this_cpu(), task->mm, address) - tlb->entries) /
           tlb->ways;
}
