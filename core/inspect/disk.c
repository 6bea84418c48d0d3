/* The questions about what is on the disk, and what has lately gone there. */
#include "file/file.h"
#include "inspect/inspect.h"
#include "inspect/objects.h"
#include "task/task.h"

void describe_evictions(void)
{
    uint64_t total = machine->nr_evicted;

    for (uint64_t back = 1; back <= MIN(total, EVICTIONS_NOTED); back++) {
        const struct eviction *it =
            &machine->evictions[(total - back) % EVICTIONS_NOTED];

        SEND(eviction, it->pfn, it->file ? it->file->text : "", it->index,
             it->swap_slot, it->pid, it->address, it->reason,
             machine->counters.pgfree == it->frees + 1);
    }
}

void describe_swap_slots(uint32_t first, uint32_t limit)
{
    for (uint32_t slot = first; slot <= total_swap() && slot - first < limit; slot++) {
        const struct swap_slot *it =
            slot <= machine->swap.last_used ? swap_slot(slot) : NULL;

        if (!it || (it->count == 0 && !it->page)) {
            SEND(swap_slot, .slot = slot);
            continue;
        }
        /* A slot is set aside before its page is written, and the write takes time. */
        bool stored = !it->page || !(it->page->dirty || it->page->writeback);
        SEND(swap_slot, slot, true, stored, it->value,
             it->page ? page_to_pfn(it->page) : 0, it->pid, it->address);
    }
}

void describe_files(void)
{
    list_for_each_entry(struct file, file, &machine->files, registry)
        if (!is_shmem(file))
            SEND(file, file->id, file->name->text, file->size);
}

void describe_file_pages(uint32_t id, uint64_t first, uint32_t limit)
{
    list_for_each_entry(struct file, file, &machine->files, registry) {
        for (pgoff_t index = first;
             file->id == id && index < MIN(file->size, first + limit); index++) {
            const struct file_page *cached = find_file_page(file, index);
            const struct page *page = cached ? cached->page : NULL;

            SEND(file_page, index, file_on_disk(file, index),
                 page ? page_to_pfn(page) : 0);
        }
    }
}
