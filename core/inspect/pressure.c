/* The questions about reclaim and time. */
#include <string.h>

#include "inspect/inspect.h"
#include "inspect/objects.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "task/task.h"

void describe_zone(void)
{
    const struct zone *zone = &machine->zone;

    SEND(zone, zone->pages_min, zone->pages_low, zone->pages_high, total_swap(),
         machine->swap.inuse, machine->disk.nr_reads, !machine->kswapd.idle,
         machine->reclaim->page_evicted != NULL,
         current && current->reclaiming ? current->reclaiming->id : 0);
}

void describe_cpus(void)
{
    for_each_cpu(cpu)
        SEND(cpu, cpu_time(cpu, MODE_USER), cpu_time(cpu, MODE_SYSTEM),
             cpu_time(cpu, MODE_SPIN), cpu_time(cpu, MODE_IO_WAIT),
             cpu_time(cpu, MODE_IDLE));
}

/* Returns how much of the limit is left. */
static uint32_t describe_pages(const struct list_head *head, uint32_t limit,
                               bool from_tail)
{
    const struct list_head *node = from_tail ? head->prev : head->next;

    for (; node != head && limit > 0;
         node = from_tail ? node->prev : node->next, limit--)
        SEND_OBJECT(frame, container_of(node, struct page, lru));
    return limit;
}

/* Pages that scans have isolated are shown where they were, at the tail. */
void describe_lru(uint32_t cgroup, uint32_t list, uint32_t limit, bool from_tail)
{
    const struct lruvec *lruvec = &machine->cgroups.by_id[cgroup]->lruvec;
    bool has_isolated = list < NR_EVICTABLE_LISTS;

    if (has_isolated && from_tail)
        limit = describe_pages(&lruvec->isolated[list], limit, from_tail);
    limit = describe_pages(&lruvec->lists[list], limit, from_tail);
    if (has_isolated && !from_tail)
        describe_pages(&lruvec->isolated[list], limit, from_tail);
}

static enum frame_class class_of(const struct page *page)
{
    if (page_is_free(page))
        return CLASS_FREE;
    if (page->reading || page->writeback)
        return CLASS_IO;
    return page->list == LRU_NONE ? CLASS_KERNEL : (enum frame_class)page->list;
}

static void mark_code(uint8_t *classes, const struct vm_area_struct *vma)
{
    for_each_pte_range(range, vma->vm_mm, vma->vm_start, vma->vm_end) {
        for_each_address(address, range.start, range.end) {
            const struct page *page = page_in_range(&range, address);

            if (page && page->use == FRAME_FILE && page->list < NR_EVICTABLE_LISTS)
                classes[page_to_pfn(page)] = CLASS_CODE;
        }
    }
}

uintptr_t classify_frames(void)
{
    const struct zone *zone = &machine->zone;
    uint8_t *classes = memset(arena_scratch(zone->frames), CLASS_FREE, zone->frames);

    for (pfn_t pfn = 0; pfn < zone->first_unused; pfn++)
        classes[pfn] = class_of(pfn_to_page(pfn));
    for_each_task(task)
        for_each_vma(vma, task->mm)
            if (vma->vm_flags & VM_EXEC)
                mark_code(classes, vma);
    return (uintptr_t)classes;
}
