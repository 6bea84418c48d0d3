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
    const struct sched_entity *kswapd = &machine->kswapd;
    bool leaving = current == kswapd && !kswapd->retry.reclaim.sweeping;

    SEND(zone, zone->pages_min, zone->pages_low, zone->pages_high, total_swap(),
         machine->swap.inuse, machine->disk.nr_reads,
         (kswapd->state != STATE_ASLEEP && !leaving) || kswapd->in_iowait ||
             kswapd->blocked_on);
}

void describe_cpus(void)
{
    for_each_cpu(cpu)
        SEND(cpu, cpu_time(cpu, MODE_USER), cpu_time(cpu, MODE_SYSTEM),
             cpu_time(cpu, MODE_SPIN), cpu_time(cpu, MODE_IO_WAIT),
             cpu_time(cpu, MODE_IDLE));
}

void describe_lru(uint32_t list, uint32_t limit, bool from_tail)
{
    const struct list_head *head = &machine->zone.lru[list], *node = head;

    for (; limit > 0; limit--) {
        node = from_tail ? node->prev : node->next;
        if (node == head)
            break;
        SEND_OBJECT(frame, container_of(node, struct page, lru));
    }
}

static enum frame_class class_of(const struct page *page)
{
    if (page_is_free(page))
        return CLASS_FREE;
    if (page->locked || page->writeback)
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
